"""Which sentences may be chosen, and on what conditions. `candidates.py` is the way in."""
