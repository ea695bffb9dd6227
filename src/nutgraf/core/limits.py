"""Bounds on input, far above real use, so that a runaway file is refused quickly."""

FILE_BYTES = 256 * 2**20
"""One document file, one line of a cluster file, or what a compressed file expands to."""
CLUSTER_WORDS = 20_000_000
DIGEST_ARTICLES = 30_000
CROWDING_FEED_ITEMS = 1_000
"""What is kept of a feed that would take a digest past its limit."""
REVIEW_PAPERS = 3_000
SENTENCE_WORDS = 1_000
SENTENCE_CHARACTERS = 20_000
BUDGET = {"words": 50_000, "sentences": 2_000, "characters": 400_000, "tokens": 100_000}
DOWNLOAD_BYTES = 32 * 2**20
DOWNLOAD_SECONDS = 30.0
EDITOR_SECONDS = 120.0
