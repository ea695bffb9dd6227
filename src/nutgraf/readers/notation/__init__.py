"""What several formats have: superscripts, equations, symbol fonts, entities, odd characters."""
