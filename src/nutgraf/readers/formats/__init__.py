"""A format a module, each with `read(source)`."""
