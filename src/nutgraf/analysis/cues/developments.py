"""The chance that a dated line plainly reports an event of its story, or the story's outcome.

Three small models judge this, which `timeline_models.py` in scripts/fit_models makes. Their main
evidence is what the other articles say before, around and after a line, and needs no word list.
"""

import re
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from nutgraf.analysis.cues.dated_lines import DatedLines
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Cues, Floats, Ints, Numbers, Sparse, ratio, relative, sums_by
from nutgraf.core.csr import (
    column_sizes,
    pattern,
    row_of_entries,
    row_products,
    row_sizes,
    unit_rows,
    with_values,
)
from nutgraf.events import tolls
from nutgraf.events.bursts import Chronicle, Window, likeness_within
from nutgraf.models.linear import shipped
from nutgraf.text import titles, traits
from nutgraf.text.numbers import read_numbers

_FEWEST_TOLLS = 3  # lines; with fewer, deaths are not what the story is about
_NEAR_THE_LAST_TOLL = 0.85  # as a share of it
_WEIGHT_BELOW = 0.6  # of the words in the sentence below a line, beside those of the line
_QUOTATION = re.compile(r"(?<!\S)['\"‘“„«]|[「『]")
_LONGEST_LABEL = 5  # words; so short a title seldom says what happened
_LONGEST_PLAIN_LINE = 20  # words; past this, length says no more of a line


@dataclass(frozen=True, eq=False)
class Developments:
    """The arrays have an entry for each of the dated lines."""

    lines: DatedLines
    line_words: Sparse
    """Unit rows, in which a word counts the more, the fewer of the articles have it."""
    article_words: Sparse
    """The same with the sentence below each line."""
    bursts: Sparse
    """Lines by words: see `Chronicle.bursts`."""
    cues: Cues
    has_last_toll: Bools

    @property
    def event_chances(self) -> Floats:
        return shipped("timeline-event").chances(self.cues)

    @property
    def outcome_chances(self) -> Floats:
        return shipped("timeline-outcome").chances(self.cues)

    def same_event_chances(self, some: Ints, others: Ints) -> Floats:
        """These lines by those: the chance that two tell one event, if both tell any."""
        return shipped("timeline-pairs").chances(self.pair_cues(some, others))

    def pair_cues(self, some: Ints, others: Ints) -> Cues:
        moments = self.lines.moments
        days = np.abs(moments[some, None] - moments[others])
        like_lines = np.sqrt(row_products(self.line_words[some], self.line_words[others]))
        like_articles = np.sqrt(self.article_likeness(some, others))
        return {
            "like_lines": like_lines,
            "days": np.log(days + 0.5),
            "near_and_alike": like_articles * np.exp(-days / 2),
        }

    def article_likeness(self, some: Ints, others: Ints) -> Floats:
        return row_products(self.article_words[some], self.article_words[others])


def find_developments(parsed: ParsedText, lines: DatedLines) -> Developments:
    in_line = parsed.words.holds[lines.rows]
    below = parsed.words.holds[lines.below]
    in_article = in_line + _WEIGHT_BELOW * below
    idf = np.log((len(lines.rows) + 1) / (column_sizes(in_article) + 0.5))

    def as_vectors(words: Sparse) -> Sparse:
        return unit_rows(with_values(words, words.data * idf[words.indices]))

    line_words = as_vectors(in_line)
    article_words = as_vectors(in_article)
    chronicle = Chronicle(lines.moments)
    bursts = with_values(in_line, chronicle.bursts(in_line, in_article))

    in_one_article = column_sizes(in_article) == 1
    usual_words = unit_rows(pattern(in_article)).mean(axis=0)
    of_wording = {
        "like_story": relative(unit_rows(in_line) @ usual_words),
        "own_words": _centred(in_line @ in_one_article / (row_sizes(in_line) + 1)),
        "like_below": _centred(line_words.multiply(as_vectors(below)).sum(axis=1)),
        "burst": np.log1p(sums_by(row_of_entries(bursts), bursts.data, len(lines.rows))),
    }
    in_time = _in_time(chronicle, lines, _outlets(parsed, lines), line_words, article_words)
    cues = of_wording | in_time | _form(parsed, lines)
    return Developments(
        lines, line_words, article_words, bursts, cues, _has_last_toll(parsed, lines)
    )


def _has_last_toll(parsed: ParsedText, lines: DatedLines) -> Bools:
    """Which lines give the death toll as it stands, if the story is one of a toll."""
    tokens = parsed.tokens
    is_line = np.zeros(len(parsed.sentences), dtype=bool)
    is_line[lines.rows] = True
    is_line &= tolls.of_this_event(tokens) & ~tokens.texts_with(traits.PENDING)
    of_row = np.zeros(len(is_line))
    for number in read_numbers(tokens, parsed.language, is_line):
        if number.toll == "dead":
            of_row[number.row] = max(of_row[number.row], number.value)  # "120, including 8"
    of_line = of_row[lines.rows]
    reported = of_line[of_line > 0]
    if len(reported) < _FEWEST_TOLLS:
        return np.zeros(len(of_line), dtype=bool)
    later = reported[len(reported) // 2 :]
    # A far lower figure is of another incident. One outlet may lag, but two show a revision.
    last = later[later >= tolls.LARGEST_REVISION * later.max()][-2:].max()
    return np.asarray((_NEAR_THE_LAST_TOLL * last <= of_line) & (of_line <= last))


def _in_time(
    chronicle: Chronicle,
    lines: DatedLines,
    outlets: Ints,
    line_words: Sparse,
    article_words: Sparse,
) -> Cues:
    def likeness(window: Window) -> Floats:
        return likeness_within(window, line_words, article_words)

    def total(likenesses: Floats) -> Floats:
        return np.log1p(3 * likenesses)

    like_itself = line_words.multiply(article_words).sum(axis=1)
    around = likeness(chronicle.around)
    echo = (around - like_itself).clip(0)
    own_lines = _apart_by_outlet(line_words, outlets)
    own_articles = _apart_by_outlet(article_words, outlets)
    by_other_outlets = (around - likeness_within(chronicle.around, own_lines, own_articles)).clip(0)
    strongest_from = np.maximum.accumulate(np.append(echo, 0)[::-1])[::-1]
    age = lines.moments - lines.moments[0]
    return {
        "other_outlets_echo": total(by_other_outlets),
        "echo_share": relative(echo),
        "echo_just_before": total(likeness(chronicle.just_before)),
        "echo_before": total(likeness(chronicle.all_before)),
        "like_later": np.sqrt(likeness(chronicle.later) / (chronicle.later.sizes + 1)),
        "strongest_later_echo": total(strongest_from[chronicle.later.first]),
        "articles_around": np.log(chronicle.around.sizes),
        "articles_later": np.log1p(chronicle.later.sizes),
        "first_day": np.exp(-age),
        "late": relative(age),
    }


def _outlets(parsed: ParsedText, lines: DatedLines) -> Ints:
    """A number for each line's outlet. An article with no source is an outlet of its own."""
    articles = [parsed.sentences.sources[source] for source in lines.sources.tolist()]
    names = [article.source or article.id for article in articles]
    return np.unique(names, return_inverse=True)[1]


def _apart_by_outlet(words: Sparse, outlets: Ints) -> Sparse:
    """With columns of its own for each outlet, so that only an outlet's own rows are alike."""
    columns = words.indices.astype(np.int64) * len(outlets) + outlets[row_of_entries(words)]
    shape = (words.shape[0], words.shape[1] * len(outlets))
    return csr_array((words.data, columns, words.indptr), shape=shape)


def _form(parsed: ParsedText, lines: DatedLines) -> Cues:
    """What sets a plain report apart from an explainer, a feature or a forecast."""
    tokens = parsed.tokens
    texts = [parsed.sentences.text(row) for row in lines.rows.tolist()]
    articles = [parsed.sentences.sources[source] for source in lines.sources.tolist()]
    stop_words = ratio(tokens.count(tokens.has(traits.STOP)), tokens.sizes)
    length = np.log1p(np.minimum(tokens.sizes[lines.rows], _LONGEST_PLAIN_LINE))
    return {
        # A report's headline leaves the small words out.
        "stop_words": _centred(stop_words[lines.rows]),
        "length": _centred(length),
        "label": parsed.lengths[lines.rows] <= _LONGEST_LABEL,
        "figure": tokens.texts_with(traits.DIGITS)[lines.rows],
        "colon": np.array([":" in text or "：" in text for text in texts]),
        "quotation": np.array([bool(_QUOTATION.search(text)) for text in texts]),
        "no_headline": np.array([not titles.is_headline(text) for text in texts]),
        # The rest know English alone, and are 0 for other languages.
        "the": _centred(tokens.texts_with(traits.THE)[lines.rows]),
        "past_below": _centred(tokens.texts_with(traits.ENDS_IN_ED)[lines.below]),
        "explainer": np.array([titles.is_explainer(text) for text in texts]),
        "forecast": np.array([titles.is_forecast(text) for text in texts]),
        "feature": np.array([titles.is_feature(article) for article in articles]),
    }


def _centred(values: Numbers) -> Floats:
    """Against the story's other lines, so that a habit of a language or a feed cancels out."""
    return np.asarray(values - values.mean())
