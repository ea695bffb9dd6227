"""How an English paper speaks of its own work. The patterns read a sentence in lower case."""

from nutgraf.text.languages.language import any_of

_THE_PAPER = r"(?:this|the present|the current) (?:\w+ )?(?:paper|article|work|study|report|review|trial|analysis|letter|note)"
_WE = r"\b(?:we|i)(?: (?:have|had|also|then|first|therefore|thus|here|now|further|\w+ly)){0,2} "
_PRESENTS = any_of(
    r"""present\w* propos\w+ introduc\w+ describ\w+ develop\w* report\w* investigat\w+ explor\w+
    examin\w+ stud(?:y|ies|ied) address\w* summari[sz]\w+ review\w* (?:show|demonstrate)s?_how
    aim\w* sought set_out offers? provides? deals? discuss\w* considers? argues? evaluat\w+ assess\w*"""
)
_DOES = any_of(
    r"""us(?:e|es|ed) appl(?:y|ies|ied) train\w* employ\w* combin\w+ conduct\w* perform\w* buil[dt]s?
    analy[sz]\w+ measur\w+ compar\w+ test\w* construct\w* design\w* model\w* extend\w* formulat\w+
    implement\w* comput\w+ calculat\w+ estimat\w+ collect\w* recruit\w* enrol\w* search\w* learns?
    exploit\w* incorporat\w+ deriv\w+ defin\w+ treat\w* sequenc\w+ simulat\w+ creat\w+ adapt\w*
    relies based consists? works? extract\w* quantif\w+ characteri[sz]\w+"""
)
_FINDS = any_of(
    r"""show(?:s|ed|n)?(?!_how) f(?:ind|inds|ound) demonstrat\w+(?!_how) observed? conclude[ds]? reveal\w*
    indicate[ds]? suggest\w* confirm\w* discover\w* prove[ds]? establish\w* identified"""
)
_EVIDENCE = any_of(
    "results? findings? experiments? data analys[ei]s evaluations? simulations? study tests"
)
_METHOD = any_of(
    r"methods? approach(?:es)? techniques? models? algorithms? systems? frameworks? procedures? schemes? strateg(?:y|ies) formalisms? ideas? tools?"
)

PAPER_CUES = {
    # What a sentence does.
    "ours": rf"\b(?:we|our|ours|here|{_THE_PAPER}|the proposed|the new)\b",
    "announces": rf"\b{_THE_PAPER},? (?:we )?(?:\w+ ){{0,2}}(?:{_PRESENTS}|{_DOES})|{_WE}{_PRESENTS}"
    rf"|\bhere,? we\b|\bin {_THE_PAPER},? we\b|\b(?:aim|goal|purpose|objective)s? (?:of {_THE_PAPER} )?(?:was|is|were) to\b"
    r"|^(?:a|an) (?:\w+ ){0,12}(?:is|are) (?:presented|proposed|described|introduced)",
    "does": rf"{_WE}{_DOES}|\b(?:our|the|this) (?:[\w-]+ ){{0,2}}{_METHOD} (?:is |are |first )?{_DOES}"
    r"|\b(?:was|were|is|are) (?:\w+ly )?(?:randomi[sz]ed|assigned|recruited|enrolled|screened|measured"
    r"|analy[sz]ed|collected|assessed|used to|trained|sequenced|followed|searched)\b|\bkey (?:idea|insight)",
    "finds": rf"{_WE}{_FINDS}|\b{_EVIDENCE} (?:[\w,-]+ ){{0,9}}?{_FINDS}|\b{_THE_PAPER} {_FINDS}"
    r"|^(?:in (?:summary|conclusion)|to conclude|taken together|overall),|\bit is (?:shown|found|demonstrated) that"
    r"|\b(?:results|findings|data) (?:provide|support|highlight)",
    "outcome": r"\b"
    + any_of(
        r"""outperform\w* achiev(?:e|es|ed|ing) attain\w* yield\w* improvements? improve[sd] gains? obtain(?:s|ed)
        reduc(?:es|ed|tion) increase[sd] decrease[sd] significant(?:ly)? (?:was|were)_(?:\w+_)?(?:associated|detected|observed|correlated)
        (?:better|higher|lower|faster|greater|more_\w+|less_\w+|fewer)_(?:\w+_){0,3}than results?_in resulted_in
        state-of-the-art comparable competitive accuracy f-?(?:score|measure) precision no_evidence detected"""
    ),
    "measure": r"\d ?(?:%|percent|per cent|-fold|times (?:as|more|less|\w+er)|points?\b|bleu|f1)|\b\d+ (?:out )?of (?:the )?\d+"
    r"|\b(?:of|to|by|was|is|from|=) \d*\.\d|\b(?:ci|odds ratio|hazard ratio)\b|\b(?:two|three|four|five|ten)-?fold"
    r"|\borders? of magnitude|\ba factor of",
    "gap": r"\b"
    + any_of(
        r"""however but although despite yet remains? unknown unclear poorly little lack\w* challeng\w+
        difficult\w* problems? limit\w+ fail\w* costly expensive unable cannot needs? bottleneck hard
        suffer\w* insufficient\w* scarce suboptimal only errors burden"""
    ),
    "matters": r"\b"
    + any_of(
        r"important crucial essential critical fundamental major leading (?:the|a)_(?:task|problem|process)_of"
    ),
    "housekeeping": r"\b(?:sections?|organi[sz]ed as|remainder|rest of (?:the|this)|future|plan to|intend|hope"
    r"|will|would like|thank|further (?:work|research|studies)|limitations? of (?:our|this)|available (?:at|from|on)"
    r"|refer to|we (?:discuss|conclude (?:with|by)|begin|believe|expect|note)|all rights|copyright|funded)\b",
    "others": r"\b(?:previous(?:ly)?|prior|earlier|recent(?:ly)?|ha(?:s|ve) been (?:shown|reported|proposed)|et al|their)\b",
    "earlier_work": r"^(?:however, )?(?:most |many )?(?:previous|prior|earlier|existing|current|traditional|conventional)"
    rf" (?:[\w-]+ ){{0,3}}(?:work|research|studies|{_METHOD})\b(?!.*\b(?:we|our)\b)",
    "names_it": r"\b(?:(?:we|i) (?:have )?(?:\w+ly )?(?:call|name|term|dub|designate)(?:ed|d|bed)?\b"
    r"|(?<!so.)(?<!often )(?<!also )(?:named(?! entit)|called|termed|dubbed|designated) (?!as |by |for |the ))",
    "claims_a_first": r"\bfor the first time\b|\bthe first (?:\w+ )?(?:demonstration|evidence|report|description|study to|to \w+)\b"
    r"|\bpreviously (?:unknown|undescribed|unreported|unrecogni[sz]ed|uncharacteri[sz]ed)\b"
    r"|\b(?:report|identif|discover|describ|isolat)\w* (?:\w+ ){0,3}an? (?:new|novel)\b",
    # How it leans on another.
    "mild_opening": r"(?:for (?:example|instance)|in particular|specifically|indeed|finally|similarly|likewise"
    r"|in addition|additionally|moreover|furthermore|also|later|subsequently|previously|first|second|in contrast"
    r"|by contrast|on the other hand|alternatively|thus|therefore|hence|nevertheless|in fact|besides),",
    "turn": r"(?:however|unfortunately),",
    # "He" may be an author's name, and "it" may stand for a clause that follows.
    "no_pronoun": r"he (?:et al|(?:and|&) \w+,? \(?\d{4}|\(\d{4})"
    r"|it (?:is|was|has been) (?:\w+ )?(?:shown|noted|found|observed|argued|proved|reported|suggested|noting)"
    r" (?:(?:by|in) .{1,60}? )?that\b",
    "unnamed": rf"\b(?:this|these|such(?: an?)?|the (?:above|same|former|latter)) (?:[\w-]+ )?({_METHOD})",
    "needs_the_last": r"\b(?:the (?:former|latter)|theirs)\b|^(?:the others|fourth|fifth|put another way)\b"
    r"|^(?:\w+ ){1,4}(?:then|instead(?! of))\b|^(?:\S+ ){0,2}we \w+ (?:it|them)\b|^(?:\S+ ){1,5}this(?: (?:by|in|with|using|to)\b|[,.])",
    "points_back": r"\b(?:this|these|such(?! as)|the (?:above|same|former|latter)|aforementioned)"
    r" (?!(?:paper|work|study|article|review|report|is|was|\w+ as)\b)|^(?:\S+ ){1,6}(?:also|then|instead|however|therefore)\b"
    r"|^the (?:first|second|third|last|resulting|results?|remaining)\b",
    # A word that any field uses, each in its own sense.
    "vague": any_of(
        r"""functions? functional process(?:es)? roles? factors? types? levels? rates? responses?
        activity regulation mechanisms? dynamics changes? interactions? control development risks?
        impacts? outcomes?"""
    ),
    # And one that may draw papers together, but names no theme on its own.
    "too_broad": any_of(
        r"""structures? structural tasks? patterns? features? quality diverse complex statistical
        automatic empirical general global local large small high low examine referring optimal
        optimi[sz]ation texts? words? topics? languages? systems? information performance
        computational multiple systematic efficient simple robust accurate effective positive negative
        specific significant different various common temporal spatial shallow deep joint parallel
        experiment(?:s|al)? techniques? frameworks? formalisms? applications? programs? tools? cases?
        pairs? sets? classes units? regions? measures? values? parameters? properties effects? sources?
        identif\w+ detect\w* predict\w* estimat\w+ combin\w+ compar\w+ exploit\w* explor\w+ achiev\w+
        induc(?:es?|ing) activat\w+ learn(?:s|ing)? training testing machine sentences? accuracy
        representations? knowledge populations? treatments? buil[dt]\w* bases? resources? relations?
        provid\w+ resolving contents? naive reliab\w+ documents? baselines? english humans? natural_language"""
    ),
    # "Randomised" and "statistically" end no phrase.
    "waits_for_a_noun": r"\w[\w-]*(?:ed|ally|ively|ously|ently|ous|\w{3}able)",
    # Thanks, or an entry of the bibliography, that has strayed into a section.
    "end_matter": r"\b(?:we|i) (?:\w+ ){0,4}(?:thank|grateful)\b|^(?:in )?proceedings of\b|\bpages \d+ ?[-–]+ ?\d+",
    "label": r"(?:key ?words?|index terms|categories and subject descriptors|general terms|ccs concepts"
    r"|jel (?:codes?|classification)|pacs|abbreviations|(?:acm )?reference format|citation)\b ?[:.—–-]",
}  # fmt: skip
