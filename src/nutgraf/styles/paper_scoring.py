"""The numbers of a paper's brief. They were set by reading the briefs of training papers.

A tuple has a number for each role, in the order of `ROLE_HEADINGS`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class PaperScoring:
    """In points."""

    content_weight: float = 0.3
    blemish_penalty: float = 8
    query_bonus: float = 60
    first_in_role_bonus: tuple[float, ...] = (12, 30, 20, 0, 0, 0, 16)
    """It does not depend on how many papers agree, so a lone criticism is heard."""
    length_bonus_per_doubling: float = 0.2

    # The paper's own sentences.
    worth_weight: float = 40
    """Times the fitted worth of a sentence, which is from 0 to 1."""
    abstract_boost: float = 0.25
    """The share by which a sentence of the abstract has its worth raised."""
    usual_best_worth: float = 0.65
    least_worth_for_role: float = 0.1
    sentence_penalty: float = 14
    word_penalty: float = 0.2
    headline_bonus: float = 8
    discovery_bonus: float = 25
    """For the first sentence that names what was found, and the first that calls it new."""
    abstract_bonus: tuple[float, ...] = (6, 16, 16, 0, 0, 0, 0)
    body_penalty: float = 16
    """For a sentence of the body, where the abstract has `full_abstract_words` or more."""
    full_abstract_words: int = 80
    adjacency_bonus: float = 3
    out_of_order_penalty: float = 40

    # Citances.
    usefulness_weight: float = 300
    """Times the fitted chance that it tells a reader something, less `least_usefulness`."""
    least_usefulness: float = 0.65
    citance_word_penalty: float = 0.3
    """It cancels what a long citance gains by the words that it covers."""
    citance_blemish_penalty: float = 6
    least_chance_for_role: float = 0.4
    self_citation_penalty: float = 90
    likely_criticism: float = 0.4
    """From this chance on, the likeliest criticism is quoted. No heading calls it one."""
    doubtful_criticism: float = 0.12
    """From this one on it is too, if it has `least_usefulness`."""
    criticism_bonus: float = 300
    """Times that chance."""
    agreement_bonus: float = 3
    """For each doubling of the citing papers that make a citance's point."""

    # Two sentences that say much the same.
    echo_penalty: float = 90
    """Times their cosine above `echo_floor`."""
    echo_floor: float = 0.2
    echo_across_roles: float = 0.35
    """The share of that for two of the paper's own sentences in different roles."""
    restating_penalty: float = 150
    """For a citance and a sentence of the paper. Its usefulness has mostly counted that already."""
    restating_floor: float = 0.3
    citance_echo_penalty: float = 200
    """For two citances."""
    citance_echo_floor: float = 0.15


@dataclass(frozen=True)
class PaperQuotas:
    """Sentences in a brief of 250 words. A longer one has more in proportion."""

    most_by_role: tuple[int, ...] = (1, 2, 2, 5, 3, 2, 2)
    most_by_role_uncited: tuple[int, ...] = (2, 5, 4, 2, 2, 2, 2)
    """Where there are fewer citances than `usual_citances`."""
    usual_citances: int = 4
    most_citances: int = 6
    voices: int = 3
    """The citing papers that are heard even if they say little."""
    words_per_voice: int = 60
    """A smaller budget has fewer."""
