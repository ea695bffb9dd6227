"""Languages of which nutgraf knows one habit each."""

from nutgraf.text.languages.language import Language, words


class Eliding(Language):
    def without_clitics(self, folded: str) -> str:
        return folded.rpartition("'")[2]  # l'État


class DottedOrdinals(Language):
    ordinals_take_a_stop = True


class Hindi(Language):
    abbreviations = Language.abbreviations | words("रु लि")  # rupees, and Ltd


class WithoutFullStops(Language):
    has_full_stops = False


class RightToLeft(Language):
    right_to_left = True
