"""Sentences, terms and languages. Nothing here knows about summaries."""
