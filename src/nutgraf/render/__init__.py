"""Results as text, Markdown, JSON, CSV and HTML. In each, the users' own text stays text."""
