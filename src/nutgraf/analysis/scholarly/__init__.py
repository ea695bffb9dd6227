"""What the sentences of a paper do, and those of the papers that cite it."""
