"""A comparison of methods as tables, plots and a page. `formats.py` chooses among them."""
