"""The features that `nutgraf train` gives a model. `weights/features.py` says what each means."""


def _each(prefixes: str, names: str) -> list[str]:
    return [f"{prefix}.{name}" for prefix in prefixes.split() for name in names.split()]


_OF_TERM = """bigram stop documents document_share in_titles everyday likelihood_ratio signature
    capitalized before_pause ends_sentence starts_sentence"""
_OF_WORD = """stop document_share in_titles everyday likelihood_ratio capitalized number personal
    sum.any share.any share.early share.opening mean.central"""
_COMMON = [
    *_OF_TERM.split(),
    *_each("mean", "early opening depth paragraph_start length central like_leads echoed title"),
    *_each("sum share", "any early opening central"),
    *_each("max", "early opening central like_leads echoed title"),
    *_each("first last", _OF_WORD),
    *_each("cluster", "words titles"),
]

NEWS = (
    *_COMMON,
    *"central_document_share late_document_share in_query already_read in_quotation".split(),
    *_each("mean", "lead document_central late query read quoted speech"),
    *_each("sum share", "lead query"),
    *_each("max", "query late"),
    *_each(
        "first last",
        """documents central_document_share in_query already_read in_quotation year day month
        speech_verb share.lead mean.query mean.late""",
    ),
    *_each("cluster", "documents single query already_read"),
)

_PARTS = "abstract results citance introduction conclusion self_reference"
PAPERS = (
    *_COMMON,
    *_each("sum share", _PARTS),
    *_each("mean max", "like_citances section_early"),
    *_each("first last", "share.abstract share.citance share.conclusion share.self_reference"),
    *_each("cluster", "citances abstract"),
)
