"""Every fitted file, and the code that reads and writes them."""
