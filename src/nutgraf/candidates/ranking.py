"""The top of the ranking. Most sentences never score well enough to be worth judging."""

from collections import Counter

import numpy as np

from nutgraf.candidates.plan import Plan
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Ints, best_first
from nutgraf.text.sameness import duplicate_key

# The pool for a long summary holds so many budgets, and this many words more.
_LONG_POOL = 3
_LONG_POOL_WORDS = 6000
_USUALLY_PASS = 0.6  # the share of the sentences judged that pass and repeat no other
_FEWEST_JUDGED = 24
# The top of a very long text may be one fact in a thousand wordings, so more of it is judged.
_SHARE_JUDGED = 0.1
_MOST_JUDGED_FOR_LENGTH = 1000
# Of two copies, the second may fit better, since it has other neighbours.
_MOST_COPIES = 100  # in all
_MOST_COPIES_OF_ONE = 10
# A selector fills its last few words with whatever fits. So a sentence shorter than this is offered
# only if it is within so many budgets of the top.
_SHORT_WORDS = 13
_SHORT_WITHIN = 4
# Of the sentences that name a thing to mention, so many are judged whatever their rank.
_BEST_NAMING = 20
_SHORTEST_NAMING = 5


def ranked_rows(task: Task, plan: Plan, eligible: Bools, openers: list[int]) -> Ints:
    """The eligible rows, best first. A selector with a measure of its own gets them in order."""
    rows = eligible.nonzero()[0]
    if not task.request.selector.uses_weights:
        return rows
    return rows[best_first(plan.ranking(openers)[rows])]


def deduplicates(task: Task, plan: Plan) -> bool:
    """Whether sentences that say the same in other words are kept apart."""
    return task.request.filter != "off" or plan.always_deduplicates


def pool_size(task: Task, plan: Plan) -> float:
    """How much the pool should hold, in the terms of `costs`."""
    if not (deduplicates(task, plan) and task.request.selector.uses_weights):
        return np.inf
    budgets = min(plan.pool_budgets, _LONG_POOL + _LONG_POOL_WORDS / task.budget.rough_words)
    return budgets * task.room


def top_of(task: Task, plan: Plan, ranked: Ints) -> list[int]:
    """Enough rows to fill the pool, if the usual share of them pass. Copies do not count."""
    lacking = pool_size(task, plan) / _USUALLY_PASS
    fewest = np.clip(_SHARE_JUDGED * len(ranked), _FEWEST_JUDGED, _MOST_JUDGED_FOR_LENGTH)
    takes_copies = deduplicates(task, plan) and task.request.selector.takes_constraints
    spare_copies = _MOST_COPIES if takes_copies else 0
    uses: Counter[str] = Counter()
    top = []
    for row in ranked.tolist():
        text = duplicate_key(task.corpus.sentences.text(row))
        uses[text] += 1
        if uses[text] == 1:
            top.append(row)
            lacking -= task.costs.item(row)
        elif spare_copies and uses[text] <= _MOST_COPIES_OF_ONE:
            top.append(row)
            spare_copies -= 1
        if lacking <= 0 and len(uses) >= fewest:
            break
    return top


def fillers(task: Task, ranked: Ints) -> set[int]:
    """The short sentences that are not near the top."""
    costs = task.costs[ranked]
    is_far_down = costs.cumsum() - costs > _SHORT_WITHIN * task.room
    return set(ranked[is_far_down & (task.corpus.lengths[ranked] < _SHORT_WORDS)].tolist())


def best_naming(task: Task, ranked: Ints) -> list[list[int]]:
    """For each thing to mention, the best sentences that name it, and the shortest in case room is
    tight."""
    offers = []
    for rows in task.marks.naming.values():
        unread = ranked[np.isin(ranked, rows) & ~task.corpus.already_read.repeats[ranked]]
        shortest = unread[np.argsort(task.costs[unread], kind="stable")]
        kept = [row for row in rows if row in task.marks.kept]
        best = [*unread[:_BEST_NAMING].tolist(), *shortest[:_SHORTEST_NAMING].tolist(), *kept]
        offers.append(list(dict.fromkeys(best)))
    return offers
