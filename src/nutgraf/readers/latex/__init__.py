"""LaTeX source as text: its files, its macros, its commands and its citations."""
