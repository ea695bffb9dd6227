"""What a user should know about a summary."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.reasons import Gravity
from nutgraf.candidates.task import Task
from nutgraf.core.csr import held_by
from nutgraf.errors import remedy
from nutgraf.text import traits
from nutgraf.text.sections import Part, is_paper_document
from nutgraf.types.documents import is_retracted, paper_name
from nutgraf.types.summary import UNANSWERED

_LONGEST_NAME = 6  # words; a longer query is a question or a topic
_RARE = 1e-5  # as a share of everyday text; a commoner word with a capital is seldom a name
_SEARCH = "search the sources, and click a sentence to add it"


def warnings_for(task: Task, pool: Pool, rows: list[int]) -> list[str]:
    corpus = task.corpus
    notes = [*corpus.cluster.warnings, *corpus.analysis.warnings, *task.marks.warnings]
    gravest = max((pool.tolerated.get(row, Gravity.NONE) for row in rows), default=Gravity.NONE)
    if gravest != Gravity.NONE:
        used = "form" if gravest == Gravity.READS_BADLY else "off"
        notes.append(
            remedy(
                f"too few sentences that fit pass the filter, so --filter {used} was used",
                in_a_page="too few sentences that fit read well, so some may not stand alone",
            )
        )
    if note := _on_the_query(task, rows):
        notes.append(note)
    if not rows:
        notes.append("nothing new: every sentence that fits is close to one already read")
    return notes + _on_papers(corpus, rows)


def _on_the_query(task: Task, rows: list[int]) -> str | None:
    corpus = task.corpus
    if not corpus.cluster.query:
        return None
    if not corpus.matches_query:
        return "the query matches nothing in the text, so the summary is a general one"
    if not task.request.selector.uses_weights:
        return "this selector ignores the query"
    if not rows:
        return None
    if corpus.is_answered is False:  # another story of the pile may answer it
        return None if task.request.is_for_a_part else UNANSWERED
    has_a_word = (held_by(corpus.terms.holds, rows) & corpus.query_terms).any()
    if not (has_a_word or task.request.editor or set(rows).intersection(task.likely_answers)):
        advice = remedy("see --filter", in_a_page=_SEARCH)
        return f"no sentence that matches the query both fits and stands alone; {advice}"
    if names := _names_left_out(corpus, rows):
        advice = remedy("see --mention", in_a_page=_SEARCH)
        return f"the summary does not name {names}, as the query does; {advice}"
    return None


def _on_papers(corpus: Corpus, rows: list[int]) -> list[str]:
    cluster = corpus.cluster
    notes = []
    if cluster.citances is not None:
        parts = np.bincount(corpus.sentences.part, minlength=len(Part))
        if not parts[Part.CITANCE]:
            notes.append("no citances, so the summary is of the paper's own text")
        missing = [part.name.lower() for part in (Part.ABSTRACT, Part.RESULTS) if not parts[part]]
        if missing:
            notes.append(f"no {' or '.join(missing)} section found; the others stand in")
    elif len(cluster.documents) > 1:
        if all(map(is_paper_document, cluster.documents)):
            advice = remedy(
                "`nutgraf review` keeps them apart", in_a_page="pick one under “Summarize”"
            )
            notes.append(f'these are papers, each with its own "we"; {advice}')
        quoted = [cluster.documents[source] for source in set(corpus.sentences.source[rows])]
        notes += sorted(f"{paper_name(d)} has been retracted" for d in quoted if is_retracted(d))
    return notes


def _names_left_out(corpus: Corpus, rows: list[int]) -> str:
    """The rare words of a short query that the text has as names, and the summary lacks."""
    query = corpus.cluster.query or ""
    tokens = corpus.tokens
    if len(query.split()) > _LONGEST_NAME or "?" in query:
        return ""
    lacking = (corpus.query_terms & ~held_by(corpus.terms.holds, rows))[: len(tokens.stems)]
    lacking &= tokens.everyday < _RARE
    lacking[tokens.stem[~tokens.has(traits.CAPITALIZED)]] = False
    firsts = (int((tokens.stem == stem).argmax()) for stem in lacking.nonzero()[0])
    return " or ".join(f"'{tokens.forms[tokens.form[place]]}'" for place in firsts)
