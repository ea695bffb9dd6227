"""English."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import ClassVar

from nutgraf.text import traits
from nutgraf.text.languages.english_citing import CITING_CUES
from nutgraf.text.languages.english_papers import PAPER_CUES
from nutgraf.text.languages.language import Language, any_of, dictionary_lines, words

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
_DEMONSTRATIVE = re.compile(
    r"\b(?:this|these|such(?! as)|the same(?! time| as))\s(?!(?:week|month|year|morning|afternoon"
    r"|evening|weekend|season|spring|summer|fall|autumn|winter|century|decade|days|country|paper"
    r"|article|work|study|past|coming|\w+ as)\b)"
)
_ALSO = re.compile(
    r"(?:\S+ ){1,7}(?:also|however|too,|though,|meanwhile|instead(?! of)|therefore"
    r"|for (?:example|instance),|(?:later|then) \w+ed)\b"
)
# "The move", "the report": nouns that only point back at something said before.
_POINTING_NOUN = re.compile(
    r"(?:(?:Under|In|At|After|Before|According to) t|T)he (?:new |latest )?"
    + any_of(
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
# A paper may speak of itself: its sentences are marked with their source.
_OF_ITSELF = re.compile(
    r"(?:in )?this (?:paper|article|work|study|report|review|trial)\b|here,? we\b"
)
_VOUCHES = r"(?:(?!rumou?r|report|source|critic)\w+ ){1,3}(?:said|confirm(?:s|ed)?|announced)"


class English(Language):
    capitals_mark_names = True
    shortest_sentence = 5
    rouge_flavour = "duc"
    leaning_model = "leaning-en"
    report_model = "report"

    speech_tag = re.compile(
        r"(?:(?:I|(?:[A-Z][\w.'’-]* ){0,3}[A-Z][\w'’-]*) (?:\w+ly )?)"
        + any_of(
            """added answered asked asks called cried demanded exclaimed inquired joked muttered
            replied said says screamed shouted snapped whispered wondered wonders wrote yelled"""
        )
        # "Holm said the bridge was safe" is a sentence of its own, and so is one that quotes.
        + r"(?:\.|, (?![\"“`'])| (?:\w+ly|again|aloud|back|him|her|me|them|us|(?:on )?\w+day"
        r"|(?:the|a|his|her) \w+|reporters)[.,]| (?:at|in|on|from|during|with|as) [^,.\"“]*\.)"
    )
    has_own_abbreviations = True
    whole_words = words("May arc art fed ill me miss no ore")
    sentence_openers = words(
        """a after although among an another as at because before both but by despite during each
        finally for from furthermore he hence her here his how however if in it its many
        meanwhile moreover most nevertheless on our she since some such that the their then there
        therefore these they this those thus to we what when where while why with yet you"""
    )

    # Function words only: the usual lists also drop "fire", "bill" and "state".
    stop_words = words(
        """a about above across after again against all along already also although am among an
        and another any are aren't around as at be because been before being below between both
        but by can can't cannot could couldn't did didn't do does doesn't doing don't down during
        each either even ever every few for from further had hadn't has hasn't have haven't having
        he he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if in
        into is isn't it its itself just many may me might more most much must my myself neither
        no nor not now of off on once only onto or other others our ours ourselves out over own
        per same several shall she she'd she'll should shouldn't since so some still such than
        that the their theirs them themselves then there these they they'd they'll they're they've
        this those though through thus to too toward towards under until up upon us very via was
        wasn't we we'd we'll we're we've were weren't what when where whether which while who whom
        whose why will with within without won't would wouldn't yet you you'd you'll you're you've
        your yours yourself"""
    )
    word_kinds: ClassVar[Mapping[int, str]] = {
        traits.DAY: """monday tuesday wednesday thursday friday saturday sunday today tonight
            tomorrow yesterday""",
        traits.MONTH: """january february march april may june july august september october
            november december jan feb mar apr jun jul aug sep sept oct nov dec""",
        traits.SPEECH_VERB: """according acknowledged add added adding adds admitted announced
            argued argues asked called complained concluded declared described explained explains
            insisted noted notes quoted recalled replied reported said say saying says stated tell
            tells testified told warned warns writes wrote""",
        traits.PERSONAL: "i me my we us our you your",
        traits.COURTESY_TITLE: "mr mrs ms dr",
        traits.BEFORE_A_PLACE: "in the",
        traits.LOOKS_BACK: "ago since history",
        traits.SELF_REFERENCE: "we our paper article study",
        traits.THIRD_PERSON: "he she him her his they them their",
        traits.THE: "the",
        traits.AUXILIARY: "is are was were has have had will would can could did does",
        traits.NEGATION: """not no never nor neither without cannot can't won't don't doesn't
            didn't isn't aren't wasn't weren't hasn't haven't hadn't shouldn't wouldn't couldn't
            mustn't""",
        traits.FUTURE: "will expected expects scheduled planned plans tomorrow next due forecast",
        traits.PENDING: """will would could might expect expects expected plan plans planned
            planning scheduled due until await awaits awaiting pending yet still threatened
            threatens seek seeks seeking want wants attempt attempting try trying tries hope hopes
            hoping fear feared fears preparing consider considering proposed proposal next soon
            remain remains continue continues likely if whether face faces immediately tomorrow
            possible possibly believed forecast may ready poised""",
        traits.DEFINES: "of that who which where between",
        traits.HESITATION: "um uh er erm ah eh oh mm hmm mm-hmm uh-huh yeah yep okay ok alright",
        traits.ONESELF: "i me my i'm i've i'd i'll",
        traits.NEUTER: "it its",
        traits.DEMONSTRATIVE: "this these those such same",
        traits.FINDING: """breach breached caused concluded concludes decline declined decreased
            deficit doubled down dropped exceeded exceeds failed failure fell found grew halved
            improved increased investigation loss losses lost missed must overdue overspent
            recommend recommended recommends reduced revealed risk rose shortfall should showed
            shows tripled unlawful unsafe violated violation worsened""",
    }
    numbers: ClassVar[Mapping[str, int]] = dict(
        zip(
            """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
            sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
            ninety""".split(),
            [*range(2, 20), *range(20, 100, 10)],
            strict=True,
        )
    )
    scales: ClassVar[Mapping[str, float]] = {
        "hundred": 1e2,
        "thousand": 1e3,
        "million": 1e6,
        "billion": 1e9,
    }
    measures = words(
        """a.m am day days feet hour hours kilometer kilometers km knots kph mph magnitude meters
        mile miles minutes month months p.m per percent pm week weeks year years"""
    )
    tolls: ClassVar[Mapping[str, str]] = {
        "dead": """bodies dead death deaths died fatalities kill killed killing kills lives
            perished toll""",
        "injured": "hurt injured injures injuries injuring wounded wounding",
        "missing": "missing unaccounted",
        "displaced": "displaced evacuated evacuees fled flee homeless",
    }
    opposites = (
        (
            "fell fall fallen dropped declined decreased shrank lowered lower fewer",
            "rose rise risen climbed increased grew raised higher",
        ),
        ("innocent acquitted", "guilty convicted"),
        ("rejected refused vetoed", "accepted approved agreed"),
        ("lost", "won"),
        ("banned forbidden prohibited illegal", "allowed permitted legal"),
        ("denied", "admitted confirmed"),
        ("failed", "succeeded passed"),
        ("negative", "positive"),
        ("false", "true"),
    )
    calls_off = re.compile(
        r"\b"
        + any_of(
            r"""rul(?:e[sd]?|ing)_(?:\w+_)?out call(?:s|ed|ing)?_(?:\w+_)?off (?:is|was|are)_off
            cancel\w* scrap(?:s|ped|ping)? abandon\w* shelv(?:e[sd]?|ing) withdr[ae]wn? postpon\w+
            reject(?:s|ed|ing)? (?:back|pull)\w*_out decided_against gave_up put_off
            turn(?:s|ed)?_down"""
        )
    )
    negative_prefix = "un"
    attribution = re.compile(rf"\A{_VOUCHES}:|, {_VOUCHES}\W*\Z")
    question_opening = re.compile(any_of("who whom whose what which when where why how"))
    asks_for_number = re.compile(
        r"\b"
        + any_of("when how_(?:many|much|long|old|far) (?:what|which)_(?:year|date|percent\\w*)")
    )
    question_kinds: ClassVar = {
        kind: re.compile(r"\b" + any_of(words))
        for kind, words in {
            "amount": r"how_(?!d[io]|wa|were|is|are|ha|can|will)\w+ toll number_of casualties",
            "time": "when (?:what|which)_(?:year|day|date|time)",
            "place": "where (?:what|which)_(?:country|city|town|state)",
            "person": "who whom whose",
            "thing": "which called name what_(?:kind|type)",
        }.items()
    }
    joins_questions = re.compile(r",? and (?=(?:what|why|how|when|where|who|which)\b)|, and ")
    proposes = re.compile(
        r"\b"
        + any_of(
            r"""propos\w+ suggest\w* (?:how|what)_about (?:we|i)_(?:could|might|should) maybe
            perhaps would_prefer i'd_(?:prefer|rather) once_we if_(?:we|you|everyone)
            tentative\w*"""
        )
    )
    decides = re.compile(
        r"\b"
        + any_of(
            r"""decided decision final finali[sz]ed agreed confirm(?:ed|ing) approved settled booked
            it_will_be(?!_(?:an?|very|quite|more|u[mh])\b)
            it_is(?=\W*(?:then)?\W*\Z) let(?:'s|_us)_(?:go|do|use|move|stick|take|meet)
            (?:go|going|went|stick|sticking)_with go_ahead change_of_plans? sounds_good
            we(?:'ll|_will|'re|_are)_(?:go|hold|meet|mov|us|ship|launch|releas|switch)\w*
            (?:moved|moving|rescheduled|postponed|pushed)_(?:\w+_){0,3}(?:to|until)
            (?:is|are)_now"""
        )
    )
    courtesy = re.compile(
        any_of(
            r"""thank_you_(?:in_advance_)?for
            thanks?(?:_you)?(?:_again|_a_lot|_so_much)?(?=\W*\Z)
            thanks(?:_\w+){0,2}_for_(?:your|the_quick|contacting|reaching|getting|writing)
            (?:please_)?let_(?:us|me)_know please_do_not_reply (?:do_not|don.t)_hesitate
            (?:i|we)(?:_am|_are|.m|.re)_(?:\w+_)?sorry (?:i|we)_apologi[sz]e
            we_(?:have_)?received_your we_(?:appreciate|value)_your (?:kind|best|warm)_regards
            sent_from_my is_there_anything_else have_a_(?:great|nice|good)_(?:day|week\w*)
            this_is_an_automat\w+ your_ticket_number"""
        )
    )
    preliminary_heading = re.compile(
        r"(?i)\b"
        + any_of(
            r"""foreword preface welcome acknowledge?ments? about_(?:us|th\w+) who_we_are contents
            (?:message|letter|word|note)_from chair\w*(?:.s)?_(?:statement|message|letter)
            our_(?:mission|history|values) disclaimer glossary appendix annex contact_us
            method(?:s|ology)? references forward-looking signatures"""
        )
    )
    summary_heading = re.compile(
        r"(?i)\b"
        + any_of(
            """summary findings conclusions? recommendations? highlights key results opinion cause
            impact lessons"""
        )
    )
    dangling_opening = re.compile(
        r"(?!now that|(?:earlier |later )?this (?:week|month|year)\b)"
        + any_of(f"{_PRONOUNS} {_CONNECTIVES.replace(',', '(?=,)')}")
    )

    citing_cues: ClassVar[Mapping[str, str]] = CITING_CUES
    paper_cues: ClassVar[Mapping[str, str]] = PAPER_CUES
    papers_jargon = words(
        """al algorithm algorithms analysis approach approaches article automatic based
        describe describes et evidence find improve improves improving incorporating method methods
        model models new novel paper present presents propose proposes result results reveal reveals
        role show shows studies study use uses using work"""
    )

    def speaks_of_itself(self, opening: str) -> bool:
        return bool(_OF_ITSELF.match(opening))

    def has_demonstrative(self, text: str, within: int) -> bool:
        return bool(_DEMONSTRATIVE.search(text, 0, within))

    def refers_back(self, text: str) -> bool:
        return bool(
            _ALSO.match(text) or _POINTING_NOUN.match(text) or self.has_demonstrative(text, 60)
        )

    def noun_test(self) -> Callable[[str], bool]:
        tags = self._tags

        def is_noun(form: str) -> bool:
            # Most words that the lexicon lacks are names or technical nouns.
            unknown = "NN" if form[0].isalpha() else "CD"
            return (tags.get(form.lower()) or tags.get(form, unknown)).startswith("NN")

        return is_noun

    @cached_property
    def _tags(self) -> dict[str, str]:
        rows = (line.split() for line in dictionary_lines("textblob", "en/en-lexicon.txt"))
        return {row[0]: row[1] for row in rows if len(row) == 2}
