"""The default weights: a small fitted network, and the features that it reads."""
