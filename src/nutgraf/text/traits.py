"""Kinds of word that rules and features ask about, as bits that can be joined with `|`.

`traits_of` finds those that a word's shape shows. The others come from the lists in a language's
`word_kinds`, and no word has one in a language that lacks its list.
"""

STOP = 1 << 0
CAPITALIZED = 1 << 1
ACRONYM = 1 << 2
APOSTROPHE = 1 << 3
DIGITS = 1 << 4  # it starts with one, as a year does too
NUMBER_WORD = 1 << 5
YEAR = 1 << 6
DAY = 1 << 7  # a weekday, "today" or "yesterday"
MONTH = 1 << 8
SPEECH_VERB = 1 << 9
PERSONAL = 1 << 10  # "I", "we", "you"
COURTESY_TITLE = 1 << 11
BEFORE_A_PLACE = 1 << 12  # "in"
LOOKS_BACK = 1 << 13  # "ago", "since"
SELF_REFERENCE = 1 << 14  # "our", "paper"
THIRD_PERSON = 1 << 15
THE = 1 << 16
ENDS_IN_ED = 1 << 17
AUXILIARY = 1 << 18
NEGATION = 1 << 19
FUTURE = 1 << 20  # "will", "expected"
DEFINES = 1 << 21  # "of" or "who", after which a noun needs no earlier mention
NEUTER = 1 << 22
DEMONSTRATIVE = 1 << 23
FINDING = 1 << 24  # a report's "concluded" or "declined"
HESITATION = 1 << 25  # "um", "yeah"
ONESELF = 1 << 26  # "I", and not "we"
PENDING = 1 << 27  # "awaits", "could", "still": it is not yet settled


def traits_of(form: str, listed: int, stop: bool) -> int:
    """`listed` holds the traits that the language's word lists give it."""
    found = STOP if stop else 0
    if form.islower() and form.isalpha():  # most words
        if form.endswith("ed"):
            found |= ENDS_IN_ED
        return found | listed
    if form[0].isupper():
        found |= CAPITALIZED
    if form[0].isdigit():
        found |= DIGITS
    if "'" in form or "’" in form:
        found |= APOSTROPHE
    if len(form) > 1 and form.isupper():
        found |= ACRONYM
        if len(form) == 2 and not stop:  # US is not "us"
            return found
    return found | listed
