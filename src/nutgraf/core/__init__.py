"""The frozen types for input and output, and the small tools that every layer uses."""
