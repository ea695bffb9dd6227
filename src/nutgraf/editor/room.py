"""How long a prompt may be. A server may cut a longer one in silence, instructions first."""

import re
from dataclasses import dataclass

from nutgraf.text.words import count_words

_LEAST_WORDS = 1000  # enough for a choice, however small the budget
_WORDS_FOR_A_WORD = 5  # of the budget
_CHARACTERS = 13_000  # of English prose, which leave room for an answer in Ollama's 4,096 tokens
_LONGEST_USUAL_BUDGET = 300  # words; a longer summary needs a longer prompt, or there is no choice
_EXTRA_FOR_A_DIGIT = 2  # characters; most tokenizers give each digit a token of its own
_EXTRA_FOR_A_BYTE = 1.5  # characters; the more bytes a letter has in UTF-8, the more tokens too
_DIGIT = re.compile("[0-9]")


@dataclass
class Room:
    """What is left of a prompt."""

    words: int
    characters: float

    @classmethod
    def for_budget(cls, words: int) -> "Room":
        return cls(
            words=_LEAST_WORDS + _WORDS_FOR_A_WORD * words,
            characters=_CHARACTERS * max(1, words / _LONGEST_USUAL_BUDGET),
        )

    def holds(self, line: str) -> bool:
        return count_words(line) <= self.words and _in_english_characters(line) <= self.characters

    def take(self, line: str) -> None:
        self.words -= count_words(line)
        self.characters -= _in_english_characters(line)


def _in_english_characters(line: str) -> float:
    """The length of English prose that takes about as many tokens as the line and its break."""
    digits = len(_DIGIT.findall(line))
    further_bytes = len(line.encode(errors="replace")) - len(line)
    return len(line) + 1 + _EXTRA_FOR_A_DIGIT * digits + _EXTRA_FOR_A_BYTE * further_bytes
