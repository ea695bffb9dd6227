"""Kinds of word that rules and features ask about. Each distinct word is judged once."""

from nutgraf.text import wordlists

(
    STOP,
    CAPITALIZED,
    ACRONYM,
    APOSTROPHE,
    DIGITS,
    NUMBER_WORD,
    YEAR,
    DAY,
    MONTH,
    SPEECH_VERB,
    PERSONAL,
    COURTESY_TITLE,
    BEFORE_A_PLACE,
    LOOKS_BACK,
    SELF_REFERENCE,
    THIRD_PERSON,
    THE,
    ENDS_IN_ED,
    AUXILIARY,
) = (1 << bit for bit in range(19))

_LISTED: dict[str, int] = {}
for _trait, _words in {
    NUMBER_WORD: wordlists.NUMBER_WORDS,
    YEAR: map(str, range(1800, 2100)),
    DAY: wordlists.DAY_WORDS,
    MONTH: wordlists.MONTHS,
    SPEECH_VERB: wordlists.SPEECH_VERBS,
    PERSONAL: wordlists.PERSONAL_WORDS,
    COURTESY_TITLE: "mr mrs ms dr".split(),
    BEFORE_A_PLACE: "in the".split(),
    LOOKS_BACK: "ago since history".split(),
    SELF_REFERENCE: "we our paper article study biz çalışma çalışmada".split(),
    THIRD_PERSON: "he she him her his they them their".split(),
    THE: ["the"],
    AUXILIARY: "is are was were has have had will would can could did does".split(),
}.items():
    for _word in _words:
        _LISTED[_word] = _LISTED.get(_word, 0) | _trait


def traits_of(form: str, folded: str, stop: bool) -> int:
    if form.islower() and form.isalpha():  # most words
        return _LISTED.get(folded, 0) | STOP * stop | ENDS_IN_ED * form.endswith("ed")
    acronym = len(form) > 1 and form.isupper()
    return (
        (0 if acronym and not stop and len(form) < 3 else _LISTED.get(folded, 0))  # US is not "us"
        | STOP * stop
        | CAPITALIZED * form[0].isupper()
        | ACRONYM * acronym
        | APOSTROPHE * ("'" in form or "’" in form)
        | DIGITS * form[0].isdigit()
    )
