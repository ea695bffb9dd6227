"""What is known of whole articles: their boilerplate, their language, and which tell one story."""
