"""What is true of the text, whatever is asked of it."""
