"""Finding what citing papers say of a paper."""
