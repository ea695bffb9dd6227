"""Scoring summaries, comparing methods, and fitting models."""
