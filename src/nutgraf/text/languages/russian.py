"""Russian."""

from nutgraf.text.languages.language import Language, words


class Russian(Language):
    has_own_abbreviations = True
    # Most stand before a name: titles, and kinds of place.
    abbreviations = Language.abbreviations | words(
        """акад арх бул вел ген гл гр дер дир доц зав зам засл инж исп кн наб напр нач оз пер
        пос пр-т просп прот проф реж св свящ тов т.е т.к т.н ул хут чл.-корр"""
    )
    # These are also whole words, or may follow what they name.
    ambiguous_abbreviations = words(
        """авт вып г гг гор д им кв ком коп корп лит млн млрд мкр нар о обл п пгт пл полк пр р ред
        респ рис руб с см сост ст стр т табл тел тыс худ ч ш"""
    )
