"""Selectors choose rows of a Problem. They see arrays, never text."""

from nutgraf.core.method_table import MethodTable

DEFAULT_SELECTOR = "occams-plus"
SELECTORS = MethodTable(
    noun="selector",
    package=__name__,
    verb="select",
    rows={
        "occams-plus": (
            "occams_plus.OccamsPlus",
            "The best of a wide search, then exchanges while they pay",
        ),
        "occams": ("occams.Occams", "OCCAMS_V5: the best of two greedy runs and two knapsacks"),
        "greedy": ("greedy.Greedy", "Most new weight per word, a sentence at a time"),
        "ilp": ("ilp.Ilp", "The best possible choice, proven within a time limit"),
        "qr": ("pivoted.PivotedQr", "Pivoted QR on sentences scaled to their scores"),
        "nr": ("pivoted.NonNegativeQr", "The non-negative, 1-norm counterpart of qr"),
        "gong-liu": ("gong_liu.GongLiu", "LSA: the top sentence of each concept in turn"),
        "steinberger-jezek": (
            "steinberger_jezek.SteinbergerJezek",
            "LSA: the longest sentence vectors in concept space",
        ),
        "murray": ("murray.Murray", "LSA: from each concept in proportion to its singular value"),
        "cross": ("cross.Cross", "LSA: the highest sum of above-average concept scores"),
        "topic": ("topic.Topic", "LSA: the top sentence of each concept, best-connected first"),
        "lexrank": ("lexrank.LexRank", "Centrality in the graph of similar sentences"),
        "lead": ("lead.Lead", "The opening sentences"),
    },
)
