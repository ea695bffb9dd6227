"""Chinese and Japanese, where a quotation sits in its sentence with no comma or space."""

import re

from nutgraf.text.languages.language import Language


class Chinese(Language):
    enclosures = (*Language.enclosures, "「」", "『』", "“”", "‘’", "《》", "〈〉", "【】")
    # A few characters for the speaker, a verb of speech, and the end of the sentence.
    speech_tag = re.compile(r"[^\W\d]{1,12}?(?:[说說问問喊答]道?|表示)[。.]")


class Japanese(Chinese):
    # The particles that tie a quotation to its verb, but not the words that start like them.
    speech_tag = re.compile(
        r"と(?!ころ[がで]|ても|にかく|もかく|くに|りあえず|はいえ)|って|など|[をがはのに](?![っじ])"
    )
