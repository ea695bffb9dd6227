"""The features that `nutgraf train` gives a model, as `weights/learned/features.py` names them."""


def _each(prefixes: str, names: str) -> list[str]:
    return [f"{prefix}.{name}" for prefix in prefixes.split() for name in names.split()]


_COMMON = [
    *"bigram stop documents in_titles signature before_pause starts_sentence".split(),
    *_each("mean", "opening paragraph_start length central echoed"),
    *_each("sum share", "opening central"),
    *_each("max", "early like_leads echoed title"),
    *_each("first last", "in_titles likelihood_ratio number"),
    *"first.share.any last.sum.any last.capitalized last.personal".split(),
    *_each("cluster", "words titles"),
]

# What was left of about 110 when those that the others could stand in for were dropped.
NEWS = (
    *_COMMON,
    *"in_query already_read sum.lead sum.query max.late".split(),
    *_each("mean", "document_central late query quoted speech"),
    *_each(
        "first last",
        "documents in_query already_read in_quotation day month speech_verb share.lead",
    ),
    *"first.mean.query last.mean.late last.year".split(),
    *_each("cluster", "documents query already_read"),
)

PAPERS = (
    *_COMMON,
    *"everyday ends_sentence sum.any max.opening max.central".split(),
    *_each("mean", "depth early title"),
    *_each("sum share", "abstract results citance introduction conclusion self_reference claim"),
    *_each("mean max", "like_citances section_early first_page past_abstract like_abstract"),
    *_each("first last", "stop share.abstract share.citance share.conclusion share.self_reference"),
    *_each("cluster", "citances abstract budget"),
)
