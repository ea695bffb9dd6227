"""The references that summaries are scored against: in clusters, or one on each line of a text."""

from collections.abc import Iterator

from nutgraf.readers.datasets.cluster_files import line_entries, read_clusters, strictly
from nutgraf.readers.datasets.lines import json_lines, opened
from nutgraf.readers.datasets.published import with_line_breaks
from nutgraf.readers.datasets.summary_files import is_named_json, peek_for_json, plain_lines
from nutgraf.readers.datasets.table_records import is_table
from nutgraf.readers.files import Location
from nutgraf.readers.source import ReadOptions
from nutgraf.text.languages import detect_language
from nutgraf.types.documents import Cluster


def read_references(path: Location, encoding: str | None) -> Iterator[Cluster]:
    """A line of plain text becomes a cluster with no documents, whose id is the line's number."""
    if is_table(path) or is_named_json(path):
        return read_clusters(path, encoding=encoding)
    with opened(path, ReadOptions(encoding), is_json=False) as stream:
        is_json, lines = peek_for_json(stream)
        if not is_json:
            return _clusters_of(plain_lines(lines))
        records = list(json_lines(lines))
    return strictly(line_entries(records, path))


def _clusters_of(lines: list[str]) -> Iterator[Cluster]:
    texts = [with_line_breaks(line) for line in lines]
    while texts and not texts[-1]:
        texts.pop()
    # One line is often too short to tell its language by, unless its letters rule English out.
    usual = detect_language(texts)
    for number, text in enumerate(texts, start=1):
        is_other_script = usual.code == "en" and _is_mostly_beyond_ascii(text)
        yield Cluster(
            documents=(),
            id=str(number),
            language=None if is_other_script else usual.code,
            references=(text,) if text else (),
        )


def _is_mostly_beyond_ascii(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    return 2 * sum(letter.isascii() for letter in letters) < len(letters)
