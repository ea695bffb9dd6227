"""Many clusters to one JSON line each, in a file that survives interruption."""
