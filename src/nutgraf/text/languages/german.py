"""German."""

import re

from nutgraf.text.languages.language import Language, words


class German(Language):
    ordinals_take_a_stop = True
    joins_questions = re.compile(r",? und (?=w(?:as|er|ie|o|ann|arum|elche\w?)\b)")
    negative_prefix = "un"
    opposites = (("sank sinkt fiel gesunken", "stieg steigt gestiegen"),)
    question_opening = re.compile(r"(?:wer|wen|wem|was|welche\w?|wann|wo|warum|wie)\b")
    asks_for_number = re.compile(r"\b(?:wann|wie ?(?:viel|lang|alt|hoch|groß)|welche[ms] jahr)")

    has_own_abbreviations = True
    abbreviations = Language.abbreviations | words(
        """bspw bzgl bzw ca dipl ehem evtl exkl gem ggf hl hr inkl insb lt med sog stellv vgl z.b
        zzgl"""
    )
    ambiguous_abbreviations = words(
        "abb abs anm art aufl bd geb gest hrsg ing jh kap mio mrd nr st std str tab tel tsd ziff"
    )
    # Every noun has a capital, and the usual stop words include "Jahr", "Tag" and "Mal".
    sentence_openers = words(
        """aber allerdings als am an auch auf aus außerdem bei beim bis da dabei damit danach dann
        das dazu dem den denn der deshalb die dies diese diesen dieser dieses doch dort ein eine
        einem einen einer er es für hier ich ihr ihre im in jetzt laut man mit nach nun nur sein
        seine seit sie so trotzdem um und viele vom von vor was weil wenn wer wie wir zu zudem zum
        zur"""
    )
    before_ordinals = words(
        "am beim das dem den der des die ihr ihrem ihren im sein seinem seinen vom zum zur"
    )
