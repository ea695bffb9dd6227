"""The frozen types that users hold: their input, and the results."""
