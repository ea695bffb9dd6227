"""Whether a sentence leans on the one before it. The word rules are for English and Turkish."""

import re

import numpy as np

from nutgraf.arrays import Bools
from nutgraf.candidates.reasons import Reason
from nutgraf.corpus import Corpus
from nutgraf.text import traits
from nutgraf.text.lexicon import CLOSES
from nutgraf.text.sections import Part


def _any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", r"\s") for word in words.split()) + r")\b"


_PRONOUNS = "he she it they him her them his hers its their theirs this that these those such"
_CONNECTIVES = """accordingly additionally after_all after_that afterwards? again also alternatively
    and another anyway as_a_consequence as_a_result as_such at_that at_the_same_time at_the_time
    because_of_th\\w+ besides both but by_comparison by_contrast by_then consequently conversely
    earlier either elsewhere even_so eventually finally first, for_example for_instance further
    furthermore hence here however in_addition in_all, in_any_case in_contrast in_fact in_other
    in_particular in_response, in_return in_short in_sum in_that in_this in_turn indeed instead
    later lastly likewise meantime meanwhile moreover most, neither nevertheless next, nonetheless
    nor now of_course on_the_contrary a(?:side|part)_from_th[ai]\\w despite_th[ai]\\w next_came
    on_that on_(?:the_)?one_hand (?:one|another)_reason_(?:is|was) on_the_other or other others
    otherwise overall plus previously rather second, secondly separately similar similarly
    since_then so specifically still subsequently the_former the_latter the_other the_same the_two
    then thereafter therefore third, thus too ultimately unfortunately well, which yes yet"""
_OPENINGS = {
    "en": re.compile(_any_of(f"{_PRONOUNS} {_CONNECTIVES.replace(',', '(?=,)')}")),
    "tr": re.compile(
        _any_of(
            """aksine ama ancak ardından aynı ayrıca böyle böylece bu bun[adlu]\\w* burada çünkü
            daha_sonra dahası diğer dolayısıyla fakat halbuki hatta hem ise işte kısacası lakin
            nitekim o on[adlu]\\w* orada oysa öte_yandan öyle örneğin söz_konusu sonra şu şun\\w+
            üstelik ve veya yani yine yoksa zaten zira"""
        )
    ),
}
# A paper may speak of itself: its sentences are marked with their source.
_OF_ITSELF = re.compile(r"(?:in )?this (?:paper|article|work|study|report|review)\b|here,? we\b")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure)?s?|Tables?|[Ss]ections?|Eq(?:uation)?s?|Appendix|Box)\.? ?\(?[A-Z]?\d"
    r"|\b(?:as follows|the following|(?:shown|described|discussed|mentioned|see) (?:above|below))\b"
    r"|\b(?:next|previous|this) section\b"
)
_PLURAL = ("they", "them", "their")
_MAYBE_DEMONSTRATIVE = re.compile(" (?:this|these|such|same) ").search  # far quicker
_DEMONSTRATIVE = re.compile(
    r"\b(?:this|these|such(?! as)|the same(?! time| as))\s(?!(?:week|month|year|morning|afternoon"
    r"|evening|weekend|season|spring|summer|fall|autumn|winter|century|decade|days|country|paper"
    r"|article|work|study|past|coming|\w+ as)\b)"
)
_PERSON_ATTRIBUTION = re.compile(r"[,\"'”] (?:s?he|they) (?:\w+ed|said|says?|told|wrote)\b")
_PRONOUN_SUBJECT = re.compile(
    r"(?:As|At|In|On|For|With|During|By|From) [^,]{1,120}, (?:s?he|they) "
)
# "Nine tides earlier", "Two piers away": measured from something said before.
_RELATIVE = re.compile(r"(?:\S+ ){1,3}(?:earlier|later|away)(?:,| the )|Even (?:with|so|then)")
_AN_AGE = re.compile(r"The \d+-year-old (?:has|had|is|was|\w+ed|said)\b")
_BARE_ATTRIBUTION = re.compile(
    r"[^,\"`“]{3,50} (?:said|added|asked)(?: (?:in|at) an? [\w ]{3,22})?\.\Z"
)
_SOME_OF_THEM = re.compile(
    r"(?:Several|Some|Many|Most|Few|None|All|One|Two|Three) (?:said|were|was|had|have|are|\w+ed for"
    r"|of th(?:em|ose)|of the [a-z]+s (?!of|in|who|that))\b"
)
_POINTING_END = re.compile(
    r" (?:(?:to|of|about|with|on|do|did) (?:that|this)|either|though|as well"
    r"|the (?:reports?|claims?|allegations?|charges|plan|move|idea|offer|request)"
    r"|the (?:report|survey|study|statement|(?:news)?paper|agency|officials?|sources?|spokes\w+)"
    r" \w+|den(?:y|ie[ds]) (?:any )?\w+|(?:in|of|to|from) (?:that|those) \w+"
    r"|(?:de\w+|refused) to comment"
    r"|refused|declined|(?:dis)?agreed|objected|denied it|did not|followed suit)\.\Z"
)
_ALSO = re.compile(
    r"(?:\S+ ){1,7}(?:also|however|too,|though,|meanwhile|instead(?! of)|therefore"
    r"|for (?:example|instance),|(?:later|then) \w+ed)\b"
)
# "The move", "the report": nouns that only point back at something said before.
_POINTING_NOUN = re.compile(
    r"(?:(?:Under|In|At|After|Before|According to) t|T)he (?:new |latest )?"
    + _any_of(
        """accord action agency agreement announcement appeal article bill case changes? charges
        comments? committee company complaint deal decision dispute document effort episode event
        figures? findings? firm group idea incident issue lawsuit legislation letter man measure
        meeting men move newspaper numbers? officials? order organization pair panel party plan
        problem program project proposal question reason remarks? report request researchers
        resolution results? ruling situation sources? spokesman spokeswoman statement study suit
        survey talks team trip visit vote woman"""
    )
    + r"(?! (?:of|that|to|by|for|on|in|from|between|against|with|over|who|[A-Z]))"
)


def _has_demonstrative(text: str) -> bool:
    return bool(_MAYBE_DEMONSTRATIVE(text, 0, 60) and _DEMONSTRATIVE.search(text, 0, 60))


class Leaning:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._opening = _OPENINGS.get(corpus.language.code)
        self._english = corpus.language.code == "en"
        tokens, quoted, starts = corpus.tokens, corpus.quoted, corpus.token_starts
        last = np.maximum(starts[1:] - 1, 0)
        left_open = quoted[last] & (tokens.marks[last] & CLOSES == 0)
        same_paragraph = np.diff(corpus.sentences.paragraph) == 0
        self._half_quoted = left_open | np.append(False, left_open[:-1] & same_paragraph)
        self._attributed = self._sentences_with(tokens.has(traits.SPEECH_VERB) & ~quoted)
        self._is_first = (corpus.positions == 0) & (corpus.sentences.part != Part.CITANCE)
        self._has_pronoun = self._sentences_with(tokens.has(traits.THIRD_PERSON))
        self._personal = self._sentences_with(tokens.has(traits.PERSONAL) & ~quoted)

    def _sentences_with(self, marked: Bools) -> Bools:
        return np.bincount(self._corpus.tokens.text[marked], minlength=len(self._corpus.body)) > 0

    def fault(self, row: int, text: str) -> Reason:
        corpus = self._corpus
        if self._half_quoted[row]:
            return Reason.HALF_A_QUOTATION
        share = corpus.quoted_share[row]
        if share > 0.9 or (share > 0.6 and self._opening and not self._attributed[row]):
            return Reason.UNATTRIBUTED_QUOTATION
        if text.rstrip("\"'”’")[-1:] in "?؟？":
            return Reason.QUESTION
        if self._opening is None:
            return Reason.NONE
        if corpus.is_paper and _POINTS_ELSEWHERE.search(text):
            return Reason.POINTS_ELSEWHERE
        # A document's first sentence has nothing before it to lean on.
        is_first = self._is_first[row]
        if is_first and len(corpus.cluster.documents) == 1:
            return Reason.NONE
        opening = corpus.language.fold(text[:40]).lstrip("\"'`“‘«( ")
        if self._opening.match(opening) and not (corpus.is_paper and _OF_ITSELF.match(opening)):
            return Reason.DANGLING_OPENING
        if self._english and (
            _has_demonstrative(text) if is_first else self._refers_back(row, text)
        ):
            return Reason.DANGLING_REFERENCE
        return Reason.NONE

    def _refers_back(self, row: int, text: str) -> bool:
        corpus = self._corpus
        if corpus.is_paper:
            return bool(_DEMONSTRATIVE.search(text, 0, 30))
        if self._personal[row] and len(corpus.cluster.documents) > 1:
            return True
        return bool(
            _ALSO.match(text)
            or _POINTING_NOUN.match(text)
            or _SOME_OF_THEM.match(text)
            or _RELATIVE.match(text)
            or _AN_AGE.match(text)
            or (self._has_pronoun[row] and " of them " in text.partition(",")[0])
            or (len(text) < 90 and _BARE_ATTRIBUTION.match(text))
            or _PRONOUN_SUBJECT.match(text)
            or _has_demonstrative(text)
            or _POINTING_END.search(text, max(0, len(text) - 30))
            or (
                self._has_pronoun[row]
                and (_PERSON_ATTRIBUTION.search(text) or self._pronoun_comes_first(row))
            )
        )

    def _pronoun_comes_first(self, row: int) -> bool:
        """Whether a pronoun comes before any word that it could stand for."""
        tokens = self._corpus.tokens
        span = slice(*self._corpus.token_starts[row : row + 2])
        noun_seen = False
        words = zip(tokens.form[span].tolist(), tokens.traits[span].tolist(), strict=True)
        for place, (form, kind) in enumerate(words):
            word = tokens.folded[form]
            if kind & traits.THIRD_PERSON and not (noun_seen and word in _PLURAL):
                return True
            if not kind & traits.STOP:
                named = (
                    kind & (traits.CAPITALIZED | traits.DAY | traits.MONTH) == traits.CAPITALIZED
                )
                # The first word has a capital anyway, so its ending has to tell.
                if named and (place or not word.endswith(("ing", "ed", "ly", "ls", "ts", "rs"))):
                    return False
                noun_seen = True
        return False
