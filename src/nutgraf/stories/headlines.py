"""A headline that names a story as it now stands: one of its own titles, or else its opening."""

import re
from collections.abc import Sequence

import numpy as np

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.quantities import Quantity
from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, best, ratio
from nutgraf.core.csr import pattern
from nutgraf.stories.changes import Changes
from nutgraf.types.documents import Document
from nutgraf.types.summary import Summary

# What a news desk writes to editors, before and after a title.
_DESK_PREFIX = re.compile(
    r"""(?: (?:URGENT|BULLETIN|FLASH|CORRECTED|REFILE|(?:UPDATE|WRAPUP)\ \d+)\b [\s:–-]+
      | (?i: (?:\d\w\w\ )?(?:ld|lead)?[\ -]?writethru | \d\w\w\ ?(?:ld|lead) | urgent | update
           | breaking(?:\ news)? | roundup | exclusive | live | watch | video | the\ latest
           | son\ dakika ) \s*(?::|\ [–|-])\s*
    )+""",
    re.VERBOSE,
)
_DESK_SUFFIX = re.compile(
    r"""\s*(?: = \s*\( | \bATTENTION\b\ ?- | \ ---\s | \(\d\)\Z
        | \( (?:ART|PHOTO|PICTURE|GRAPHIC|RECAST|REFIL|UPDAT|CORRECT|ADDS|Eds) ) .*\Z""",
    re.VERBOSE,
)
_BYLINE = re.compile(r" by [A-Z][a-z]+ (?:[A-Za-z][a-z]+ ){0,2}([A-Z][\w-]+)\Z")
_ANNOUNCES = re.compile(r"(?:The f|F)ollowing (?:is|are) |.*:\Z")
_SLUG = re.compile(
    r"(?i:[abp][cm]-\S+-)|[^\s-]+-[^\s-]+-\S+\Z"
    r"|[A-Z]+(?:[-/][A-Z\d]*)+(?:, .*| \(.*\))?\Z|[A-Z]{2,3}--\w"
)
_OF_NO_STORY = re.compile(
    r"(?i)\b(?:news (?:summary|digest|briefs?|in brief)|(?:daily|morning|evening) briefing"
    r"|top stories|news items|\Afor \w+day [ap]ms\Z|letters to the editor|advisory\Z)"
    r"|\A(?:editorial|opinion|untitled|no subject)\W*\Z"
)
_OPINION = re.compile(r"(?i)(?:editorial|opinion|op-ed|comment(?:ary)?|analysis)\s*[:|]\s*")
_OF_THE_OPENING, _OF_THE_LATEST, _IN_CAPITALS, _OF_AN_OPINION = 3, 2, 0.6, 0.3


def headline(corpus: Corpus, weights: Floats, summary: Summary, changes: Changes) -> str:
    """Of the titles that still hold, the one that says most, with a preference for late ones and
    for that of the article that the summary opens with."""
    sources, timeline = corpus.sentences.sources, corpus.analysis.timeline
    written = [" ".join(title.split()) for title in corpus.sentences.titles]
    titles = [bare_title(title, s) for title, s in zip(written, sources, strict=True)]
    tokens = corpus.analysis.tokenize(titles)
    held = pattern(corpus.terms.count(tokens))
    scores = held @ weights / np.sqrt(5 + tokens.chunk_counts) + 1e-9
    scores *= _OF_THE_LATEST ** ratio(timeline.rank, timeline.rank.max())
    scores *= [_IN_CAPITALS if title.isupper() else 1 for title in titles]
    scores *= [_OF_AN_OPINION if _OPINION.match(title) else 1 for title in written]
    if summary.places:
        scores[summary.places[0][0]] *= _OF_THE_OPENING
    told = [q for s in summary.sentences for q in Claim(s.text, corpus.language).quantities]
    for _ in titles:
        number = best(scores)
        scores[number] = -1
        title = Claim(titles[number], corpus.language)
        is_latest = timeline.times[number] == timeline.times.max()
        corrected = [s.text for s in changes.overtaken if s.document.id == sources[number].id]
        if title.words and not _is_stale(title, is_latest, told, changes, corrected):
            return title.text
    tops = map(corpus.sentences.text, corpus.body.nonzero()[0][:3].tolist() or [0])
    openings = [*(sentence.text for sentence in summary.sentences), *tops]
    return next((text for text in openings if not _ANNOUNCES.match(text)), openings[0])


def bare_title(title: str, article: Document) -> str:
    """Without the outlet's name and the desk's notes. A title that is nothing else gives ''."""
    title = _DESK_SUFFIX.sub("", " ".join(title.split())[:500])
    for prefix in (_DESK_PREFIX, _OPINION):
        title = title[found.end() :] if (found := prefix.match(title)) else title
    # Unlike the cause in "Town hit by Storm Ida", a reporter is not named in the text.
    if (byline := _BYLINE.search(title)) and byline[1] not in article.text:
        title = title[: byline.start()]
    if outlet := article.source:
        name = re.escape(" ".join(outlet.split()))
        title = re.sub(rf"(?i) [|–—·-] {name}\Z|\A{name}(?: [|–—·-] |\Z)", "", title)
    return "" if _SLUG.match(title) or _OF_NO_STORY.search(title) else title


def _is_stale(
    title: Claim, is_latest: bool, told: Sequence[Quantity], changes: Changes, corrected: list[str]
) -> bool:
    for figure in title.quantities:
        if any(figure.agrees_with(other) for other in told):
            continue
        has_risen = any(o.kind == figure.kind and o.value > figure.value for o in told)
        if figure.is_toll and (has_risen or not is_latest):
            return True
        if any(map(figure.agrees_with, changes.old_figures)):
            return True
    # It may be on the very claim that was taken back.
    stems = title.content.keys()
    standing = set().union(*(Claim(s.text, title.language).content for s in changes.corrections))
    return not title.quantities and any(
        2 * len(stems & Claim(text, title.language).content.keys()) > len(stems)
        and stems - standing
        for text in corrected
    )
