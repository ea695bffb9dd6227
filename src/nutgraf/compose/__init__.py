"""From the chosen sentences to a summary: reading order and explanation."""
