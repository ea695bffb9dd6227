"""Kinds of word that rules and features ask about. Each distinct word is judged once."""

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
    NEGATION,
    FUTURE,
    DEFINES,
    NEUTER,
    DEMONSTRATIVE,
    FINDING,
) = (1 << bit for bit in range(25))


def traits_of(form: str, listed: int, stop: bool) -> int:
    """`listed` holds the traits that the language's word lists give it."""
    if form.islower() and form.isalpha():  # most words
        return listed | STOP * stop | ENDS_IN_ED * form.endswith("ed")
    acronym = len(form) > 1 and form.isupper()
    return (
        (0 if acronym and not stop and len(form) < 3 else listed)  # US is not "us"
        | STOP * stop
        | CAPITALIZED * form[0].isupper()
        | ACRONYM * acronym
        | APOSTROPHE * ("'" in form or "’" in form)
        | DIGITS * form[0].isdigit()
    )
