"""Which titles can stand as a headline."""

import re

from nutgraf.types.documents import Document

# What a news desk writes to editors, before and after a title.
_DESK_PREFIX = re.compile(
    r"""(?: (?:URGENT|BULLETIN|FLASH|CORRECTED|REFILE|(?:UPDATE|WRAPUP)\ \d+)\b [\s:–-]+
      | (?i: (?:\d\w\w\ )?(?:ld|lead)?[\ -]?writethru | \d\w\w\ ?(?:ld|lead) | urgent | update
           | breaking(?:\ news)? | roundup | exclusive | watch | video | the\ latest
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
_SLUG = re.compile(
    r"(?i:[abp][cm]-\S+(?:-|\Z))|[^\s-]+-[^\s-]+-\S+\Z|[a-z]+-\S+\Z"
    r"|[A-Z]+(?:[-/][A-Z\d]*)+(?:, .*| \(.*\))?\Z|[A-Z]{2,3}--\w"
)
_ROUND_UP = re.compile(
    r"(?i)\b(?:news (?:summary|digest|briefs?|in brief|items)|top (?:stories|news)"
    r"|first thing(?::|\Z)"
    r"|(?:daily|morning|afternoon|evening|\w+day) (?:briefing|mail|update)|letters to the editor"
    r"|the morning after:|what we know|key events|\Afor \w+day [ap]ms\Z|advisory\Z)"
    r"|\A(?:editorial|opinion|untitled|no subject)\W*\Z"
)
_LIVE = re.compile(
    r"(?i)\b(?:live(?: updates?| news| blog| briefing|ticker)?|latest(?: news)?"
    r"|na żywo|en directo?|canlı)\s*[:|–—]"
    r"|[:|–—-]\s*(?:\w+ ){0,2}(?:live(?: updates)?|as it happened)\Z|\blive (?:updates|blog)\b"
)
_OPINION = re.compile(r"(?i)(?:editorial|opinion|op-ed|comment(?:ary)?|analysis)\s*[:|]\s*")
_BACKGROUND = re.compile(r"(?i)(?:why|how|what|who|here.s|everything|all the|(?:a )?timeline)\b")
_FORECAST = re.compile(r"(?i)\b(?:expected|set|poised|likely|due) to\b")
_NO_REPORT = re.compile(
    r"/(?:live|liveblog|opinions?|commentisfree|analysis|videos?|podcasts?|briefing|program)/"
)


def bare_title(article: Document) -> str:
    """Its title without the outlet's name and the desk's notes."""
    title = _DESK_SUFFIX.sub("", " ".join((article.title or "").split())[:500])
    for prefix in (_DESK_PREFIX, _OPINION):
        title = title[found.end() :] if (found := prefix.match(title)) else title
    # Unlike the cause in "Town hit by Storm Ida", a reporter is not named in the text.
    if (byline := _BYLINE.search(title)) and byline[1] not in article.text:
        title = title[: byline.start()]
    if outlet := article.source:
        name = re.escape(" ".join(outlet.split()))
        title = re.sub(rf"(?i) [|–—·-] {name}\Z|\A{name}(?: [|–—·-] |\Z)", "", title)
    return title


def headline_of(article: Document) -> str:
    """Its bare title, or '' if that is a question, a round-up or a slug. Of a live page's title, it
    is the news beside the word "live"."""
    title = bare_title(article)
    if live := _LIVE.search(title):
        title = (title[live.end() :] or title[: live.start()]).strip().partition(";")[0]
        is_whole = len(title.split()) > 3 and not title.startswith(("on ", "from ", "of "))
        title = title if is_whole and not _LIVE.search(title) else ""
    is_question = re.search(r"[?？؟](?![’”'\"])", title)
    return "" if is_question or _SLUG.match(title) or _ROUND_UP.search(title) else title


def announces_a_live_page(sentence: str) -> bool:
    return bool(re.search(r"(?i)\blive (?:updates|blog|coverage)\b", sentence))


def is_report(article: Document) -> bool:
    """Whether it seems to report one piece of news, and not to forecast or explain it, opine or
    run live."""
    title = article.title or ""
    signs = (
        _LIVE.search(title),
        _OPINION.match(title),
        _BACKGROUND.match(title),
        _FORECAST.search(title),
        _NO_REPORT.search(article.url or ""),
    )
    return not any(signs)
