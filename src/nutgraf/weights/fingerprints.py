"""How a model file remembers the clusters that it was fitted to, without holding their text."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from nutgraf.core.checksum import checksum
from nutgraf.models.model_file import load_model
from nutgraf.types.documents import Cluster

# Model files hold fingerprints, so these cannot change.
_CHARACTERS_READ = 1000
_CHARACTERS_KEPT = 80
_DIGITS = 10


def fingerprint(reference: str) -> str:
    """Of its first letters and digits alone, since copies of a corpus differ in all else."""
    letters = "".join(filter(str.isalnum, reference[:_CHARACTERS_READ].casefold()))
    return checksum(letters[:_CHARACTERS_KEPT], _DIGITS)


def fingerprints(clusters: Iterable[Cluster]) -> str:
    return " ".join(sorted({fingerprint(c.references[0]) for c in clusters if c.references}))


def remembers(model: str | Path, kind: str, references: Sequence[str]) -> bool:
    about = load_model(model, kind).get("about")
    known = str(about.get("fingerprints", "")) if isinstance(about, dict) else ""
    return any(fingerprint(reference) in known for reference in references)
