"""Which sentences may be chosen, and why the others may not."""
