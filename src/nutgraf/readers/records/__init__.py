"""Records with named fields: JSON, CSV, and the objects of a Python program."""
