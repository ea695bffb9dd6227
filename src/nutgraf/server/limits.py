"""What one call may cost, and what a server keeps between calls. docs/serving.md states them."""

from collections.abc import Iterable

from nutgraf.errors import InputError
from nutgraf.types.documents import Cluster

REQUEST_BYTES = 32 * 2**20
TEXT_CHARACTERS = 10_000_000
ILP_SECONDS = 30.0
WORK_SECONDS = 60.0
UPLOAD_SECONDS = 60.0
WORKERS = 4
REQUESTS_IN_MEMORY = 16
"""Further ones wait, unread."""
FILE_CACHE_BYTES = 64 * 2**20
ANALYSES_KEPT = 16
"""By each worker, with no more than `TEXT_CHARACTERS` between them."""
ASSISTANTS_STORIES = 12
"""In a digest over MCP that names no top. A morning's stories are more than an assistant takes."""


class TooLargeError(InputError):
    """Past a limit on size."""


def characters_in(clusters: Iterable[Cluster]) -> int:
    """Their size, which must be within the limit."""
    size = sum(
        len(part.text)
        for cluster in clusters
        for parts in (cluster.documents, cluster.already_read, cluster.background, cluster.citances)
        for part in parts or ()
    )
    if size > TEXT_CHARACTERS:
        raise TooLargeError(
            f"{size:,} characters of text; a server's limit is {TEXT_CHARACTERS:,}, "
            "so use the command"
        )
    return size
