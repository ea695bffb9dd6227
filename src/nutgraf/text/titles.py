"""The part of a title that is news, and the titles that tell none."""

import re

from nutgraf.text.layout import Span
from nutgraf.text.words import english_length
from nutgraf.types.documents import Document

_CHARACTERS_READ = 500
# What a news desk writes before a title, for editors or to name the kind of piece.
_DESK_PREFIX = re.compile(
    r"""(?: (?:URGENT|BULLETIN|FLASH|CORRECTED|REFILE|(?:UPDATE|WRAPUP)\ \d+)\b [\s:–-]+
      | (?i: (?:\d\w\w\ )?(?:ld|lead)?[\ -]?writethru | \d\w\w\ ?(?:ld|lead) | urgent | update
           | breaking(?:\ news)? | roundup | exclusive | watch | video | the\ latest
           | son\ dakika | eilmeldung | pilne | última\ hora | urgente ) \s*(?::|\ [–|-])\s*
      | (?i: editorial | opinion | op-ed | comment(?:ary)? | analysis ) \s*[:|]\s*
      | [\[【] [^\]】]{1,12} [\]】] \s*
    )+""",
    re.VERBOSE,
)
_DESK_SUFFIX = re.compile(
    r"""\s*(?: = \s*\( | \bATTENTION\b\ ?- | \ ---\s | \(\d\)\Z | \[ [^\]a-z]{1,24} \]\Z
        | \( (?:ART|PHOTO|PICTURE|GRAPHIC|RECAST|REFIL|UPDAT|CORRECT|ADDS|Eds) ) .*\Z""",
    re.VERBOSE,
)
_BYLINE = re.compile(r" by [A-Z][a-z]+ (?:[A-Za-z][a-z]+ ){0,2}([A-Z][\w-]+)\Z")
_SEPARATOR = re.compile(r" [|–—·-] ")
# A part of a title that has its outlet's name is that name, if it has few other words.
_WORDS_AROUND_AN_OUTLET = 2
_LIVE = re.compile(
    r"(?i)\b(?:live(?: updates?| news| blog| briefing|ticker)?|latest(?: news)?"
    r"|na żywo|en directo?|canlı)\s*[:|–—]"
    r"|[:|–—-]\s*(?:\w+ ){0,2}(?:live(?: updates)?|latest updates|as it happened)\Z"
    r"|\blive (?:updates|blog)\b"
)
_FEWEST_WORDS_OF_LIVE_NEWS = 4

_SLUG = re.compile(
    r"(?i:[abp][cm]-\S+(?:-|\Z))|[^\s-]+-[^\s-]+-\S+\Z|[a-z]+-\S+\Z"
    r"|[A-Z]+(?:[-/][A-Z\d]*)+(?:, .*| \(.*\))?\Z|[A-Z]{2,3}--\w"
    r"|[\w.-]*[_/][\w./-]*\Z|(?i:untitled|no subject)\W*\Z"
)
_ROUND_UP = re.compile(
    r"(?i)\b(?:news (?:summary|digest|briefs?|in brief|items)|top (?:stories|news)"
    r"|first thing(?::|\Z)"
    r"|(?:daily|morning|afternoon|evening|\w+day) (?:briefing|mail|rundown|update)"
    r"|letters to the editor"
    r"|\Athe papers:|the morning after:|what we know|key events|\Afor \w+day [ap]ms\Z|advisory\Z)"
    r"|\A(?:editorial|opinion)\W*\Z"
)
_RELEASE = re.compile(r"(?i)(?:\S+[ @/-]){0,2}(?:v\d+(?:\.\d+)+|\d+(?:\.\d+){2,})\S*(?: \S+)?")
_QUESTION = re.compile(r"[?？؟](?![’”'\"])")
_OPINION = re.compile(r"(?i)(?:editorial|opinion|op-ed|comment(?:ary)?|analysis)\s*[:|]")
_EXPLAINER = re.compile(
    r"(?i)(?:\A|: )(?:why|how|what|who|when|where|here.s|inside|everything|all the|this|these)\b"
    r"|\b(?:what to know|explain\w*|takeaways|timeline|photos|in pictures|maps|in full)\b"
)
_FORECAST = re.compile(
    r"(?i)\b(?:expected|set|poised|likely|due|prepares?|braces?) (?:to|for)\b"
    r"|\b(?:will|could|might|would|(?-i:may)|ahead of|looms?|plans?|expected)\b"
    r"|(?-i:\A(?:[A-Z]\S* ){1,4}to (?!the |an? )[a-z])"  # "Vale to resign"
)
_NO_REPORT = re.compile(
    r"/(?:live|liveblog|opinions?|commentisfree|analysis|videos?|podcasts?|briefing|program)/"
)


def title_span(article: Document) -> Span | None:
    """Where its title is, less the outlet's name and the desk's notes. Of a live page's title, it
    is the news beside the word "live". None if nothing is left."""
    title = re.sub(r"\s", " ", (article.title or "")[:_CHARACTERS_READ])
    start, end = _trimmed(title, 0, len(title))
    start, end = _without_outlet(title, start, end, article.source or "")
    if suffix := _DESK_SUFFIX.search(title, start, end):
        end = suffix.start()
    if prefix := _DESK_PREFIX.match(title, start, end):
        start = prefix.end()
    # Unlike the cause in "Town hit by Storm Ida", a reporter is not named in the text.
    if (byline := _BYLINE.search(title, start, end)) and byline[1] not in article.text:
        end = byline.start()
    start, end = _news_of_a_live_page(title, start, end)
    return (start, end) if start < end else None


def bare_title(article: Document) -> str:
    """The text of `title_span`, or ''."""
    start, end = title_span(article) or (0, 0)
    return " ".join((article.title or "")[start:end].split())


def _trimmed(title: str, start: int, end: int) -> Span:
    part = title[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())


def _without_outlet(title: str, start: int, end: int, outlet: str) -> Span:
    name = outlet.casefold().split()

    def is_outlet(part: str) -> bool:
        words = part.casefold().split()
        is_short = len(words) <= len(name) + _WORDS_AROUND_AN_OUTLET
        return bool(name) and is_short and set(name) <= set(words)

    if title[start:end].casefold().split() == name:
        return start, start
    separators = list(_SEPARATOR.finditer(title, start, end))
    if separators and is_outlet(title[separators[-1].end() : end]):
        return start, separators[-1].start()
    if separators and is_outlet(title[start : separators[0].start()]):
        return separators[0].end(), end
    return start, end


def _news_of_a_live_page(title: str, start: int, end: int) -> Span:
    live = _LIVE.search(title, start, end)
    if not live:
        return _trimmed(title, start, end)
    first, last = (live.end(), end) if live.end() < end else (start, live.start())
    first_item = title[first:last].partition(";")[0]
    first, last = _trimmed(title, first, first + len(first_item))
    news = title[first:last]
    goes_on_from_live = news.startswith(("on ", "from ", "of "))
    if english_length(news) < _FEWEST_WORDS_OF_LIVE_NEWS or goes_on_from_live:
        return start, end
    return first, last


def is_slug(title: str) -> bool:
    """Whether it is a name for a file or a wire story, such as "BC-FERRY-SINKS"."""
    return bool(_SLUG.match(title))


def is_headline(title: str) -> bool:
    """Whether a bare title can stand above a story. A question, a round-up or a slug cannot."""
    signs = (_QUESTION, _ROUND_UP, _LIVE)
    return bool(title) and not is_slug(title) and not any(sign.search(title) for sign in signs)


def is_round_up(title: str) -> bool:
    return bool(_ROUND_UP.search(title))


def is_release(title: str) -> bool:
    """Whether it is only a version's number, perhaps with the name of its program."""
    return bool(_RELEASE.fullmatch(title))


def is_explainer(title: str) -> bool:
    return bool(_EXPLAINER.search(title))


def is_forecast(title: str) -> bool:
    return bool(_FORECAST.search(title))


def is_feature(article: Document) -> bool:
    """Whether its title or its address shows it to be an opinion, a video or a live page."""
    title = article.title or ""
    return bool(
        _LIVE.search(title) or _OPINION.match(title) or _NO_REPORT.search(article.url or "")
    )


def is_report(article: Document) -> bool:
    """Whether it seems to report one piece of news, and not to forecast, explain or discuss it."""
    title = article.title or ""
    return not (is_feature(article) or is_explainer(title) or is_forecast(title))


def announces_a_live_page(sentence: str) -> bool:
    return bool(re.search(r"(?i)\blive (?:updates|blog|coverage)\b", sentence))
