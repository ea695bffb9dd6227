"""The sentences that the user asked to keep or drop, and those that name what must be named."""

from dataclasses import dataclass

from nutgraf.analysis.sentence_table import SentenceTable
from nutgraf.core.arrays import Bools
from nutgraf.errors import InputError
from nutgraf.request.request import Request
from nutgraf.text.languages import Language
from nutgraf.text.naming import names
from nutgraf.types.summary import Sentence


@dataclass(frozen=True)
class Marks:
    kept: list[int]
    dropped: list[int]
    naming: dict[str, list[int]]
    """For each thing to mention, the sentences that name it."""
    warnings: list[str]


def find_marks(
    sentences: SentenceTable, language: Language, may_quote: Bools, request: Request
) -> Marks:
    if not (request.keep or request.drop or request.mention):
        return Marks([], [], {}, [])
    texts = [
        comparable(sentences.text(row)) if may_quote[row] else "" for row in range(len(sentences))
    ]
    sentence = "sentence" if may_quote[sentences.body].all() else "dated sentence"
    dropped = set()
    warnings = []
    for mark in request.drop:
        rows = _holding(mark, texts)
        dropped.update(rows)
        if not rows:
            warnings.append(f"no {sentence} to drop holds {quoted(mark)}")
    kept: dict[str, int] = {}  # by text, as copies count as one
    for mark in request.keep:
        rows = _holding(mark, texts)
        if not rows:
            raise InputError(f"no {sentence} to keep holds {quoted(mark)}")
        row = _the_one(mark, rows, texts, sentences)
        if row in dropped:
            raise InputError(f"the sentence with {quoted(mark)} is both kept and dropped")
        kept.setdefault(texts[row], row)
    naming = {}
    for name in request.mention:
        naming[name] = [row for row, text in enumerate(texts) if names(text, name, language)]
        if not naming[name]:
            raise InputError(f"no {sentence} names {quoted(name)}")
    return Marks(list(kept.values()), sorted(dropped), naming, warnings)


def comparable(mark: str | Sentence) -> str:
    """Case, spacing and the shape of quote marks are as people type them."""
    text = mark if isinstance(mark, str) else mark.text
    return " ".join(text.replace("İ", "i").casefold().translate(_PLAIN).split())


_PLAIN = str.maketrans("‘’“”ı", "''\"\"i")


def quoted(mark: str | Sentence) -> str:
    text = " ".join((mark if isinstance(mark, str) else mark.text).split())
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"


def _holding(mark: str | Sentence, texts: list[str]) -> list[int]:
    """The sentences that are just this text or, if there are none, those that hold it."""
    wanted = comparable(mark)
    rows = [row for row, text in enumerate(texts) if wanted in text]
    whole = [row for row in rows if texts[row] == wanted]
    return whole if whole or isinstance(mark, Sentence) else rows


def _the_one(
    mark: str | Sentence, rows: list[int], texts: list[str], sentences: SentenceTable
) -> int:
    if not isinstance(mark, Sentence):  # a timeline is made of headlines
        rows = [row for row in rows if sentences.is_title[row]] or rows
    if (different := len({texts[row] for row in rows})) > 1:
        raise InputError(
            f"{different} different sentences hold {quoted(mark)}; give more of the one to keep"
        )
    if isinstance(mark, Sentence):  # of several copies, the one that the user saw
        own = [row for row in rows if sentences.sources[sentences.source[row]].id == mark.document]
        return next((row for row in own if sentences.field(row) == mark.field), (own or rows)[0])
    return rows[0]
