"""What is known of each sentence: where it stands, what it resembles, and what it says."""
