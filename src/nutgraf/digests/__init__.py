"""A pile of articles to stories."""
