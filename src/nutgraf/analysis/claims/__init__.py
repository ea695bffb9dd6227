"""What a sentence claims, and whether two sentences can both be right."""
