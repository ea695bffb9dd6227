"""Superscripts, equations, symbol fonts and entities, which several formats have."""
