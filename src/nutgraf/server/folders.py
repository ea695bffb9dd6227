"""The folders in which the MCP server may read, and no others."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nutgraf.errors import InputError, OptionError, warn
from nutgraf.readers.files import naming, read_leniently, read_one, walk
from nutgraf.readers.source import ReadOptions
from nutgraf.server import limits
from nutgraf.server.calls import Call, with_documents
from nutgraf.types.documents import Cluster


@dataclass(frozen=True)
class Folders:
    roots: tuple[Path, ...]
    """With links resolved."""

    def read(self, call: Call, key: str) -> Cluster:
        """The files and folders that a call lists under this key, as the command reads them."""
        names = call[key]
        if not all(name and "\0" not in name for name in names):
            raise OptionError(f"{key} must be a list of paths")
        clusters: list[Cluster] = []
        size = 0
        for name, path in {name: self._find(name) for name in names}.items():
            before = len(clusters)
            for cluster in self._clusters(path):
                clusters.append(cluster)
                size += limits.characters_in([cluster])
                if size > limits.TEXT_CHARACTERS:
                    limits.characters_in(clusters)  # refuses them, before more is read
            if len(clusters) == before:
                raise InputError(f"{name}: no readable documents in this folder")
        whole = clusters[0] if len(clusters) == 1 else Cluster(())
        return with_documents(whole, (d for cluster in clusters for d in cluster.documents))

    def _clusters(self, path: Path) -> Iterator[Cluster]:
        if path.is_dir():
            return read_leniently(filter(self._may_read, walk(path)), ReadOptions())
        return iter([read_one(str(path), ReadOptions())])

    def _find(self, name: str) -> Path:
        """A relative path is looked for in each folder in turn. Whether something exists outside
        them is not told."""
        with naming(name):
            try:
                paths = [root / name for root in self.roots if self._holds(root / name)]
                found = next((path for path in paths if path.is_file() or path.is_dir()), None)
            except ValueError:  # not a name that this system can hold
                raise InputError("not a path") from None
            if not paths:
                raise InputError("hidden, or outside the folders that the server was started with")
            if found is None:
                raise InputError("No such file or directory")
        return found.resolve()  # a LaTeX file brings in others from beside it

    def _holds(self, path: Path) -> bool:
        # On Windows, merely resolving a path on another host would go to the network.
        if not any(path.drive == root.drive for root in self.roots):
            return False
        real = Path(os.path.realpath(path))
        below = (real.relative_to(root).parts for root in self.roots if real.is_relative_to(root))
        return any(not any(part.startswith(".") for part in parts) for parts in below)

    def _may_read(self, path: str) -> bool:
        inside = self._holds(Path(path))
        if not inside:
            warn(f"skipped {path}: a link to what is hidden, or outside the folders")
        return inside
