"""How English speaks of a cited work.

The patterns read a citance in lower case, with a space around each word and mark. CITED stands for
the citation of the paper that is summarized, and OTHER for any other citation.
"""

from nutgraf.text.languages.language import any_of


def _any(listed: str) -> str:
    return rf"\b{any_of(listed)}"


def _within(count: int) -> str:
    """Up to so many words, in one clause."""
    return rf"(?:(?!but |while |whereas )[^ .;]+ ){{0,{count}}}"


_WE = r"\b(?:we|i) "
_OURS = _any(
    "we our ours us my here this_(?:paper|work|study|article) the_(?:present|current|proposed)"
)
_TAKE = _any(
    r"""us(?:e|ed|ing) utili[sz]\w+ employ\w* adopt\w* adapt\w* appl(?:y|ied) follow\w* borrow\w*
    (?:re)?implement\w* extend\w* modif\w+ buil[dt]\w* bas(?:e|ed) rel(?:y|ied) r[au]n train\w*
    ch(?:o|oo)se select\w* t(?:ake|ook) obtain\w* comput\w+ calculat\w+ estimat\w+ measur\w+
    evaluat\w+ conduct\w* perform\w* incorporat\w+ integrat\w+ leverag\w+ reus\w+ download\w*
    assess\w* analy[sz]\w+ experiment\w* dr[ae]w"""
)
# "Does not require" is praise, and "not only" no denial at all.
_LACKS = _any(
    r"""(?:not|n't|cannot|no|never|neither)(?!_(?:only|just|new|surprising\w*|need\w*|requir\w+|suffer\w*
    |rel(?:y|iance)|depend|unlike|longer)\b) fail(?:s|ed|ure_to)? unable lack\w* ignor\w+ neglect\w* overlook\w*
    disregard\w* omit\w* miss(?:es|ed) yet_to leaves?""".replace("\n    |", "|")
)
_NARROW = r"(?<!not )(?<!the )(?<!n't )" + _any(
    r"""only(?!_(?:requir|need)\w+) solely merely limit(?:ed|s) restricted confined partial(?:ly)?
    (?<!only_)requir(?:e|es|ed|ing) assum(?:e|es|ed|ption) rel(?:y|ies|ied|ying) needs? depends?
    small tailored specific_to heuristic\w* manual(?:ly)? hand-?\w+ low(?:er)? less"""
)
_FAULT = r"(?<!not )" + _any(
    r"""suffer\w* drawbacks? shortcomings? weakness\w* disadvantages? limitations? flaw\w* caveats?
    deficienc\w+ problematic poor(?:ly|er)? expensive costly slow\w* impractical infeasible prohibitive\w*
    unrealistic unsuit\w+ inadequate insufficient\w* unreliable inaccurate inefficient simplistic
    biased overfit\w* (?:under|over)estimat\w+ underperform\w* underpowered confound\w+ mediocre
    degrad\w+ worse hinder\w* hamper\w* error-prone ad[-_]hoc unclear questionable too_(?:slow|small|few|coarse|simple|large|costly|strict) unsound
    criti[cq]i?[sz]\w+ contaminat\w+ art[ei]facts? difficult hard_to impossible struggl\w+ intractable
    breaks?_down less_(?:effective|accurate|reliable|suit\w+|robust|powerful|efficient) far_from
    small_(?:sample|corp|data|number)\w* (?:not|n't)_(?:scale|generali[sz]e|work|handle|capture|account)
    not_(?:be_)?(?:well-?_?)?(?:suit\w+|appropriate|clear|applicable|possible|sufficient\w*|enough)
    time-consuming cumbersome brittle unstable sensitive_to prone_to at_the_(?:cost|expense)
    (?:doubl|tripl|rais|increas)\w+_(?:\w+_){0,2}(?:false|errors?|cost|(?:running|inference)_time)"""
)
_TURN = _any("but however although though unfortunately yet nevertheless albeit")
_THEIRS = (
    _any("they their it its he his she her both")
    + r"|\b(?:this|these|that|those|such|the) (?:\w+ )?"
    + _any(
        r"approach\w* methods? models? systems? works? stud\w+ techniques? algorithms? results? tools? assays?"
    )
)
_MENDS = _any(
    r"""address\w* overc[oa]m\w+ avoid\w* alleviat\w+ solv\w+ remed\w+ mitigat\w+ prevent\w*
    reduc\w+ without tackl\w+ eliminat\w+"""
)
_ALIKE = _any(
    r"""similar\w* akin analog\w+ resembl\w+ comparable closest (?:closely|most|is|also)_related
    equivalent same_as reminiscent in_spirit"""
)
_AGREES = _any(
    r"""consistent in_line in_(?:good_|close_)?(?:agreement|accord|keeping) agrees? agreed confirm\w*
    corroborat\w+ echo\w* concur\w* match(?:es|ed) replicates? support(?:s|ed)?_(?:the|previous|earlier)"""
)
_DIFFERS = _any(
    r"unlike contrast\w* contrary differs? differed different_from differences? opposed"
)
_BEATS = _any(r"outperform\w* surpass\w* exceed\w* superior beats? on_par competitive than")
_COMPARE = _any(r"compar(?:e|es|ed|ing|ison|isons|ative) against versus vs baselines? benchmarked")
_REPORTS = _any(
    r"""show\w* found finds? demonstrat\w+ report\w* observ\w+ not(?:e|es|ed) point(?:s|ed)_out
    argu\w+ suggest\w* conclud\w+ prov(?:e|es|ed) reveal\w* establish\w*"""
)
_MAKES = _any(
    r"""propos\w+ present\w* introduc\w+ describ\w+ develop\w* design\w* creat\w+ buil[dt]s?
    formulat\w+ us(?:e|es|ed) appl(?:y|ies|ied) employ\w* investigat\w+ stud(?:y|ies|ied)
    explor\w+ identif\w+ discover\w*"""
)

_WRONG = f"(?:{_LACKS}|{_NARROW}|{_FAULT})"


def _of_it(count: int) -> str:
    """Up to so many words that are still about the cited work, and not about what it found."""
    return rf"(?:(?!{_OURS}|{_REPORTS} that|{_MENDS}|whereas |while )[^ .;]+ ){{0,{count}}}?"


# The places in which a word for something wrong is likely to be said of the cited work.
_WHERE_IT_IS_WRONG = {
    "it_at_once": rf"CITED (?:(?:and |, )?OTHER |s |, )*(?:(?!that |{_REPORTS}|{_OURS}|{_MENDS})[^ .;,]+ ){{0,2}}WRONG",
    "it_soon": rf"CITED {_of_it(10)}WRONG",
    "it_later": rf"CITED {_of_it(40)}WRONG",
    "which": rf"CITED {_of_it(20)}(?:which|who|whose|and thus|and are|and is) {_of_it(5)}WRONG",
    "but": rf"CITED {_of_it(40)}(?:[.;] )?{_TURN} {_of_it(12)}WRONG",
    "but_theirs": rf"CITED .*(?:{_TURN}|[.;]) (?:, )?(?:{_THEIRS}) {_of_it(12)}WRONG",
    "although": rf"(?:^|\.) (?:\w+ )?(?:although|though|while|despite) {_within(12)}CITED [^.]*, {_of_it(12)}WRONG",
    "however_it": rf"(?:however|unfortunately|in contrast|instead|yet) {_of_it(12)}CITED {_of_it(14)}WRONG",
    "for_it": rf"WRONG {_of_it(7)}(?:by|in|of|as|like) CITED",
}

CITING_CUES = {
    "ours": _OURS,
    "we_take": rf"{_WE}{_within(3)}{_TAKE}",
    "we_take_it": rf"{_WE}{_within(3)}{_TAKE} {_within(14)}CITED",
    "it_then_we": rf"CITED {_within(4)}{_WE}{_within(2)}{_TAKE}",
    "following": rf"\b(?:following|inspired by|motivated by|building on|as in) {_within(6)}CITED",
    "as_described": r"\b(?:as (?:\w+ly )?(?:described|reported|outlined|detailed|defined|implemented|recommended)"
    rf"|according to|in accordance with|adapted from|modified from|taken from|obtained from) {_within(14)}CITED",
    "done_with": rf"\b(?:is|are|was|were) (?:\w+ )?\w+(?:ed|n|t) {_within(8)}"
    rf"(?:using|with|by|via|following|according to|in accordance with|as) {_within(12)}CITED",
    "done_as_described": rf"\b(?:was|were|is|are|been) {_within(10)}(?:as (?:\w+ly )?(?:described|reported|outlined)"
    rf"|according to|following|in accordance with) {_within(10)}CITED",
    "was_used": rf"CITED {_within(5)}(?:is|are|was|were) (?:\w+ )?(?:used|applied|employed|adopted|followed|run)",
    "ours_rests_on": rf"\b(?:our|this) {_within(5)}(?:based|builds?|built|extends?|uses?|used|follows?|followed|relies|adopts?|inspired|adheres?|adhered|conforms?)\b {_within(14)}CITED",
    "tool": _any("toolkit tool software package library implementation script corpus dataset data_set database guidelines? protocol checklist statement") + rf" {_within(2)}CITED",
    "compare": _COMPARE,
    "we_compare": rf"{_WE}{_within(3)}(?:compar|contrast)|\bfor comparison|\bas (?:a |the |our )?baseline",
    "compare_to_it": rf"{_COMPARE} {_within(12)}CITED",
    "alike": _ALIKE,
    "alike_to_it": rf"{_ALIKE} {_within(10)}CITED",
    "alike_and_ours": rf"^(?=.*{_OURS})(?=.*{_ALIKE})",
    "agrees_with_it": rf"{_AGREES} {_within(14)}CITED",
    "differs": _DIFFERS,
    "differs_from_it": rf"{_DIFFERS} {_within(10)}CITED",
    "differs_and_ours": rf"^(?=.*{_OURS})(?=.*(?:{_DIFFERS}|\bwhereas|\bwhile|\binstead))",
    "beats_it": rf"{_BEATS} {_within(14)}CITED",
    "beats_and_ours": rf"^(?=.*{_OURS})(?=.*(?:{_BEATS}|\bimprove))",
    "set_against_it": rf"(?:{_ALIKE}|{_AGREES}|{_DIFFERS}|{_BEATS}|{_COMPARE}) {_within(14)}CITED",
    "our_results": r"\bour (?:\w+ )?(?:results?|findings?|scores?|accuracy|estimates?|observations?|data)\b",
    **{place: pattern.replace("WRONG", _WRONG) for place, pattern in _WHERE_IT_IS_WRONG.items()},
    **{
        f"{place}_a_fault": _WHERE_IT_IS_WRONG[place].replace("WRONG", _FAULT)
        for place in ("it_soon", "it_later", "but")
    },
    "refuted": r"\b(?:(?:fail\w*|unable|not (?:been )?able) to|(?:not|cannot|n't)(?: be| been)?)"
    r" (?:\w+ly )?(?:replicat|reproduc|confirm|corroborat)|\b(?:refuted|disproved|retracted|discredited"
    r"|called into question|cast\w* doubt|(?:been|was|were) (?:\w+ )?(?:critici[sz]ed|questioned|challenged|disputed))\b",
    "fault": rf"{_FAULT}[^;]*CITED|CITED[^;]*{_FAULT}",
    "nothing_wrong": rf"^(?![^;]*{_WRONG}[^;]*CITED|.*CITED (?:[^;]|; (?:however|but|it|they))*{_WRONG})",
    "fault_of_it": r"(?:drawback|shortcoming|weakness|disadvantage|limitation|flaw|problems? (?:with|of)|criticism|deficienc)\w* (?:of |with |in )(?:[^ ,.;]+ ){0,7}CITED",
    "two_wrongs": rf"CITED {_of_it(30)}{_WRONG} {_of_it(20)}{_WRONG}",
    "but_after": rf"CITED [^.]*{_TURN}",
    "but_it": rf"CITED .*{_TURN} (?:, )?(?:{_THEIRS})",
    "however": r"^ (?:however|unfortunately|but|yet)\b",
    "other_is_wrong": rf"OTHER (?:(?!CITED)[^ .;]+ ){{0,8}}{_WRONG}",
    "it_spares": r"CITED .*\b(?:(?:not|n't|no) (?:need|requir)|need not|makes it possible)",
    "it_mends": rf"CITED {_within(5)}{_MENDS}",
    "supports_a_claim": r"(?<!\bof )(?<!\bby )(?<!\bin )(?<!\bas )CITED (?:\. |$)",
    "it_reports": rf"CITED {_within(2)}{_REPORTS}|\bas {_within(2)}{_REPORTS} (?:by|in) CITED",
    "it_makes": rf"CITED {_within(2)}{_MAKES}",
    "first": r"\b(?:first|pioneer\w*|seminal|standard|widely|popular|state-of-the-art)\b",
    "in_passing": r"\b(?:e\.g|see|cf|such as|including|among others|inter alia|examples?)\b" + rf" {_within(8)}CITED",
    "points_elsewhere": r"\b(?:table|figure|fig|section|equation|details?|above|below|future)\b",
    "points_back": r"\b(?:this|these|those|such(?! as)|the same|similar|also|another|other|latter|former)\b(?! (?:paper|work|study))",
    "purpose": r"\b(?:to|for) \w+(?:ing|ion|ate|ify|ize|ct|ss)\b",
}  # fmt: skip
"""What these weigh is fitted, by scripts/fit_models/citance_model.py."""
