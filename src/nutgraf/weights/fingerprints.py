"""How a model file remembers the clusters that it was fitted to, without holding their text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from nutgraf.core.checksum import checksum
from nutgraf.models.model_file import load_model
from nutgraf.types.documents import Cluster


def fingerprint(reference: str) -> str:
    """Of its first letters and digits alone, since copies of a corpus differ in all else."""
    opening = "".join(filter(str.isalnum, reference[:1000].casefold()))[:80]
    return checksum(opening, 10)


def fingerprints(clusters: Iterable[Cluster]) -> str:
    return " ".join(sorted({fingerprint(c.references[0]) for c in clusters if c.references}))


def remembers(model: str | Path, kind: str, references: Sequence[str]) -> bool:
    about = load_model(model, kind).get("about")
    known = str(about.get("fingerprints", "")) if isinstance(about, dict) else ""
    return any(fingerprint(reference) in known for reference in references)
