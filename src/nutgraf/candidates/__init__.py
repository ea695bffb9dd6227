"""Which sentences may be chosen, and on what conditions. `pool.py` runs the steps in order."""
