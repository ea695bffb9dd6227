"""What one call may cost, and what a server keeps between calls."""

from collections.abc import Iterable

from nutgraf.errors import InputError
from nutgraf.types.documents import Cluster

REQUEST_BYTES = 32 * 2**20
"""A request is held in memory whole."""
TEXT_CHARACTERS = 10_000_000
"""What a worker can take apart well within `WORK_SECONDS`."""
WORK_SECONDS = 60.0
"""For one call, so that no call can keep a worker."""
ILP_SECONDS = 30.0
"""Half of that, so that the solver's best answer is still given."""
UPLOAD_SECONDS = 60.0
"""So that a client that stalls gives up its place among `REQUESTS_IN_MEMORY`."""
WORKERS = 4
"""Enough that a few slow calls hold up no other. Each has its own memory."""
REQUESTS_IN_MEMORY = 16
"""Further ones wait, unread."""
FILE_CACHE_BYTES = 64 * 2**20
"""The workbench's uploads. One piece of work may take half, so that all its files stay at once."""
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
            "so give it less, or use the command"
        )
    return size
