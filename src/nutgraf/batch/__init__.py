"""Many summaries at once: of the rows of a table, or of the clusters in a file."""
