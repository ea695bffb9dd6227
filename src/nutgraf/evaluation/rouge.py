"""ROUGE (Lin, 2004) in three flavours.

duc      As ROUGE-1.5.5 with `-m -2 4 -u -f A -p 0.5 -l BUDGET`, without its irregular forms.
unicode  The same counting, with nutgraf's own words and stems, for any script.
google   The rouge-score package: the best reference, no cut, ASCII only, no SU4.

Two measures go by the name ROUGE-L. `rouge-lsum` matches line by line, and `rouge-l-flat` takes
each text as one line. `rouge-l` is the one that the flavour's own tool means by it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple, get_args

from nutgraf.core.wording import counted
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.text.languages import Language, detect_language, get_language
from nutgraf.text.words import WORD, count_words

Flavour = Literal["duc", "unicode", "google"]
Lines = list[list[str]]

SETTINGS = {
    "duc": "as ROUGE-1.5.5; references pooled, Porter stems, stop words kept",
    "unicode": "any script; references pooled, Snowball stems, stop words kept",
    "google": "the rouge-score package; best reference, Porter stems, stop words kept",
}
METRICS = (
    "rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-su4",
    "rouge-lsum", "rouge-l-flat",
)  # fmt: skip
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_SKIP = 4  # the most words between the two of a pair, in SU4
_LONGEST_UNSTEMMED = 3  # letters, as in the Perl script
_MOST_UNSEEN_SHARE = 0.1  # of a text's words; English with a few foreign names has fewer


class Score(NamedTuple):
    recall: float
    precision: float
    f: float

    @classmethod
    def of(cls, hits: int, wanted: int, given: int) -> "Score":
        if not hits:
            return cls(0.0, 0.0, 0.0)
        return cls(hits / wanted, hits / given, 2 * hits / (wanted + given))


def rouge(
    summary: object,
    references: str | Sequence[str],
    *,
    flavour: Flavour | None = None,
    words: int | None = None,
    language: str | None = None,
) -> dict[str, Score]:
    """Score one summary, a text or a Summary.

    Keys are `rouge-1` to `-4`, `-l`, `-su4`, `-lsum` and `-l-flat`.
    All texts are cut at `words`. The flavour defaults to `duc` for English, else `unicode`.
    """
    texts = [references] if isinstance(references, str) else list(references)
    if not texts:
        raise InputError("no references to score against")
    found = get_language(language) if language else detect_language(texts)
    scorer = Scorer(texts, found, flavour, words)
    warn_of_unseen_letters([(scorer.flavour, texts)])
    return scorer.score(str(summary))


def warn_of_unseen_letters(clusters: Iterable[tuple[str, Sequence[str]]]) -> None:
    """From each cluster's flavour and references. The tools that two of the flavours follow drop
    every letter outside ASCII, so that two equal Chinese texts score 0."""
    misread = [
        flavour
        for flavour, references in clusters
        if flavour != "unicode" and _share_beyond_ascii(references) > _MOST_UNSEEN_SHARE
    ]
    if misread:
        warn(
            f"the {misread[0]} flavour of ROUGE drops all letters outside ASCII, so the scores of "
            f"{counted(len(misread), 'cluster')} are wrong, and may be 0 for equal texts; "
            "give --rouge unicode"
        )


def _share_beyond_ascii(texts: Sequence[str]) -> float:
    """Of the words, those with a letter outside ASCII. A curly apostrophe is no letter."""
    words = [word for text in texts for word in WORD.findall(text)]
    beyond = [word for word in words if any(c.isalpha() and not c.isascii() for c in word)]
    return len(beyond) / max(1, len(words))


class Scorer:
    """Counts one cluster's references once, for any number of summaries."""

    def __init__(
        self,
        references: Sequence[str],
        language: Language,
        flavour: Flavour | None,
        words: int | None,
    ) -> None:
        if flavour is not None and flavour not in get_args(Flavour):
            raise OptionError(
                f"unknown ROUGE flavour '{flavour}'; choose from {', '.join(SETTINGS)}"
            )
        self.flavour = flavour or language.rouge_flavour
        self._language = language
        self._words = words
        self._texts = list(references)
        if self.flavour != "google":
            self._lines = [self._tokenize(text) for text in references]
            self._grams = [_grams(lines) for lines in self._lines]

    def score(self, summary: str) -> dict[str, Score]:
        if self.flavour == "google":
            return _google_scores(self._texts, summary)
        lines = self._tokenize(summary)
        scores = {}
        for name, given in _grams(lines).items():
            wanted = [grams[name] for grams in self._grams]
            hits = sum(_shared(given, reference) for reference in wanted)
            total = sum(reference.total() for reference in wanted)
            scores[name] = Score.of(hits, total, given.total() * len(wanted))
        scores["rouge-lsum"] = _lcs_score(self._lines, lines)
        scores["rouge-l"] = scores["rouge-lsum"]
        scores["rouge-l-flat"] = _lcs_score(list(map(_one_line, self._lines)), _one_line(lines))
        return {metric: scores[metric] for metric in METRICS}

    def _tokenize(self, text: str) -> Lines:
        lines = cut_lines(text, self._words)
        if self.flavour == "duc":
            return [[_porter(word.lower()) for word in _ASCII_WORD.findall(line)] for line in lines]
        return [list(map(self._language.stem, WORD.findall(line))) for line in lines]


def cut_lines(text: str, words: int | None) -> Iterable[str]:
    """The text's lines, up to so many budget words."""
    room = float("inf") if words is None else words
    for line in text.split("\n"):
        kept = []
        for chunk in line.split():
            size = count_words(chunk)
            if room > 0 and size <= room:
                kept.append(chunk)
            elif room > 0:  # in a script with no spaces, a chunk is many words
                kept.append(chunk[: int(len(chunk) * room / size)])
            room -= size
        yield " ".join(kept)


def _grams(lines: Lines) -> dict[str, Counter[Any]]:
    """As in the Perl script, n-grams run across lines, and SU4 leaves out the last unigram."""
    tokens = list(chain.from_iterable(lines))
    grams: dict[str, Counter[Any]] = {}
    for length in (1, 2, 3, 4):
        shifted = [tokens[start:] for start in range(length)]
        grams[f"rouge-{length}"] = Counter(zip(*shifted, strict=False))
    grams["rouge-su4"] = Counter(tokens[:-1])
    for distance in range(1, _SKIP + 2):
        grams["rouge-su4"].update(zip(tokens, tokens[distance:], strict=False))
    return grams


def _shared(first: Counter[Any], second: Counter[Any]) -> int:
    return sum(min(first[gram], second[gram]) for gram in first.keys() & second)


def _one_line(lines: Lines) -> Lines:
    return [list(chain.from_iterable(lines))]


def _lcs_score(references: Sequence[Lines], summary: Lines) -> Score:
    return Score.of(
        sum(_union_lcs(reference, summary) for reference in references),
        sum(len(line) for reference in references for line in reference),
        sum(map(len, summary)) * len(references),
    )


def _union_lcs(reference: Lines, summary: Lines) -> int:
    """Reference tokens on a longest common subsequence with any summary line, each summary token
    used at most once."""
    matched: Counter[str] = Counter()
    for line in reference:
        places: dict[str, int] = {}  # for each token, a bit for each place that has it
        for index, token in enumerate(line):
            places[token] = places.get(token, 0) | 1 << index
        on_a_subsequence: set[int] = set()
        for other in summary:
            on_a_subsequence.update(_lcs(line, places, other))
        matched.update(line[index] for index in on_a_subsequence)
    return (matched & Counter(chain.from_iterable(summary))).total()


def _lcs(line: list[str], places: dict[str, int], other: list[str]) -> Iterable[int]:
    """Indices into `line`, by the bit-parallel method of Crochemore et al. (2001). In each column
    of the usual table, a 0 bit marks a row where the length steps up."""
    everything = (1 << len(line)) - 1
    columns = [everything]
    for token in other:
        hits = columns[-1] & places.get(token, 0)
        columns.append(((columns[-1] + hits) | (columns[-1] - hits)) & everything)
    i = len(line)
    j = len(other)
    while i and j:
        if line[i - 1] == other[j - 1]:
            i -= 1
            j -= 1
            yield i
        elif columns[j] >> (i - 1) & 1:
            i -= 1
        else:
            j -= 1


@lru_cache(maxsize=2**16)
def _porter(word: str) -> str:
    from nltk.stem.porter import PorterStemmer

    if len(word) <= _LONGEST_UNSTEMMED:
        return word
    stem: str = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem(word)
    return stem


def _google_scores(references: Sequence[str], summary: str) -> dict[str, Score]:
    """The package's words and n-grams. Its subsequences are found by our own far quicker search,
    which the tests hold to the same result."""
    from rouge_score.scoring import fmeasure

    scorer, tokenize = _google_tools()
    scores = {
        name.replace("rouge", "rouge-"): Score(score.recall, score.precision, score.fmeasure)
        for name, score in scorer.score_multi(references, summary).items()
    }

    def best(lines_of: Callable[[str], Lines]) -> Score:
        each = (_lcs_score([lines_of(text)], lines_of(summary)) for text in references)
        return max(each, key=lambda score: fmeasure(score.precision, score.recall))

    flat = best(lambda text: [tokenize(text)])
    by_line = best(lambda text: list(map(tokenize, text.split("\n"))))
    return scores | {"rouge-l": flat, "rouge-lsum": by_line, "rouge-l-flat": flat}


@cache
def _google_tools() -> tuple[Any, Callable[[str], list[str]]]:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    # Or it would stem the references afresh for each method.
    tokenizer = DefaultTokenizer(use_stemmer=True)
    tokenizer.tokenize = lru_cache(maxsize=1024)(tokenizer.tokenize)
    scorer = RougeScorer(["rouge1", "rouge2", "rouge3", "rouge4"], tokenizer=tokenizer)
    return scorer, tokenizer.tokenize
