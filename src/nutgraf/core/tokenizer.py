"""Counting a language model's tokens."""

from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Any

from nutgraf.errors import InputError, OptionError, require_extra


@dataclass(frozen=True)
class TokenizerFile:
    """A tokenizer.json. It holds the file's text, so that it can travel to a worker."""

    content: str = field(repr=False)

    @classmethod
    def read(cls, path: str | Path) -> "TokenizerFile":
        require_extra("tokenizers", "tokens", "--tokenizer")
        try:
            tokenizer = cls(Path(path).read_bytes().decode("utf-8-sig"))
            tokenizer("")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}; nothing is downloaded") from None
        except Exception:  # the library raises no narrower class
            raise InputError(f"{path}: not a tokenizer.json") from None
        return tokenizer

    def __call__(self, text: str) -> int:
        clean = text.encode(errors="replace").decode()
        return len(_compiled(self.content).encode(clean, add_special_tokens=False).ids)


@lru_cache(maxsize=2)
def _compiled(content: str) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(content)
    tokenizer.padding = tokenizer.truncation = None  # or every text would count the same
    return tokenizer.compile()


def count_tokens(tokenizer: Callable[[str], Any], text: str) -> int:
    found = tokenizer(text)
    if isinstance(found, Mapping):  # as transformers gives
        found = found.get("input_ids")
    if isinstance(found, Integral):
        return int(found)
    if isinstance(found, str) or not isinstance(found, Sized):
        raise OptionError(f"tokenizer must give tokens or their number, not {type(found).__name__}")
    if isinstance(found, Iterable) and len(found) == 1:
        first = next(iter(found), None)
        is_a_batch = isinstance(first, list) or getattr(first, "ndim", 0) > 0
        if is_a_batch and isinstance(first, Sized):
            return len(first)
    return len(found)
