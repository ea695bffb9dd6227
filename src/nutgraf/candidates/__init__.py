"""Which sentences may be chosen, and on what conditions. `pool.py` is the way in."""
