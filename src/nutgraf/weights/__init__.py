"""Weights estimate, for each term of a Corpus, how likely a person is to use it in a summary."""

from nutgraf.core.method_table import MethodTable

DEFAULT_WEIGHTS = "learned"
WEIGHTS = MethodTable(
    noun="weights",
    package=__name__,
    verb="weigh",
    rows={
        "learned": (
            "learned.method.Learned",
            "The chance that a person uses the term, by a fitted model",
        ),
        "positional": ("positional.Positional", "Counts that favour the top of each document"),
        "burst": ("burst.Burst", "For dated news: how suddenly many articles took up the word"),
        "tf": ("tf.TermFrequency", "The term's count"),
        "signature": ("signature.Signature", "Query terms, signature terms and a feedback pass"),
        "lsa": ("low_rank.Lsa", "The term's total in a truncated SVD of the matrix"),
        "nnmf": ("low_rank.Nnmf", "The term's total in a non-negative factorization"),
        "sections": ("sections.Sections", "For papers: a mixture of the sections' language models"),
        "oracle": ("oracle.Oracle", "The share of the references that use the term: a ceiling"),
    },
)
