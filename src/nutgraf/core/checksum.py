"""A short name for a text, the same in every run."""

import hashlib


def checksum(text: str, length: int) -> str:
    """The first digits of its SHA-256. State files and models hold these, so it cannot change."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:length]
