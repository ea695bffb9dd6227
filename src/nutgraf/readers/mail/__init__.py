"""What it takes to find a sender's own words in an e-mail."""
