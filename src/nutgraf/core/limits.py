"""Bounds on input, far above real use, so that a runaway file is refused quickly."""

FILE_BYTES = 256 * 2**20
"""One document file, one line of a cluster file, or what a compressed file expands to."""
CLUSTER_WORDS = 20_000_000
"""A summary of so many takes about 4 GB."""
DIGEST_ARTICLES = 30_000
"""Memory grows with the square of their number."""
CROWDING_FEED_ITEMS = 1_000
"""What is kept of a feed that would take a digest past its limit."""
REVIEW_PAPERS = 3_000
"""Every paper is compared with every other."""
SENTENCE_WORDS = 1_000
"""Anything longer is a text that has lost its punctuation."""
SENTENCE_CHARACTERS = 20_000
"""The same, for a text that has lost its spaces too."""
BUDGET = {"words": 50_000, "sentences": 2_000, "characters": 400_000, "tokens": 100_000}
"""Each is about the length of a short book."""
DOWNLOAD_BYTES = 32 * 2**20
"""Lower than for a file, since a stranger chooses what is sent."""
DOWNLOAD_SECONDS = 30.0
"""For the whole download, so that a trickle cannot hold up a digest."""
EDITOR_SECONDS = 600.0
"""For one answer. On a laptop, even a small language model takes minutes to read the prompt."""
