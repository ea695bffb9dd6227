"""Quoted replies are left out of a message, and forwarded messages are kept.

Mail programs mark both in their user's language, which need not be the language of the text. So
the rules go by layout where they can, and the word lists mix languages.
"""

import re
from typing import NamedTuple

_FORWARD = r"(?:fwd?|wg|tr|rv|enc|vb|vl|vs|doorst|pd|ilt|İlt|пересл|转发|轉寄|転送)"
_REPLY = r"(?:re|aw|sv|antw|odp|res|rif|ynt|ответ|отв|回复|答复|回覆|返信)"
_PREFIXES = re.compile(rf"\A(?:(?:{_FORWARD}|{_REPLY})(?:\[\d+\])? ?[:：]\s*)+", re.IGNORECASE)
_FORWARD_SUBJECT = re.compile(rf"(?:\[[^][]*\] *)?{_FORWARD} ?[:：]", re.IGNORECASE)
_REPLY_SUBJECT = re.compile(rf"(?:\[[^][]*\] *)?{_REPLY}(?:\[\d+\])? ?[:：]", re.IGNORECASE)

_FORWARDED = """forwarded weitergeleitet transféré réexpédié reenviad inoltrat encaminhad
    doorgestuurd videresend videresendt vidarebefordra välitetty przekazan iletilen İletilen
    пересылаем пересланн перенаправлен 转发 轉寄 転送""".split()
_FORWARD_MARK = re.compile(
    rf"[> ]*(?=-{{2}}.*-{{2}}\s*\Z|(?:\S+ ){{0,4}}\S+ ?[:：]\s*\Z).*(?:{'|'.join(_FORWARDED)})",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*(?:[_-]{10,}|-{2,} ?\w[^-]{2,40} ?-{2,})\s*\Z")
_ORIGINAL = re.compile(r"\s*-{2,} ?Original Message", re.IGNORECASE)

_FROM = frozenset(
    "from von de da van fra från od kimden gönderen lähettäjä от 发件人 寄件者 差出人".split()
)
_SUBJECT = frozenset(
    """subject betreff objet asunto assunto oggetto onderwerp emne ämne temat předmět konu aihe
    тема 主题 主旨 件名""".split()
)
_OTHER_LABELS = """sent date to cc reply-to gesendet datum an envoyé à enviado fecha para sendt til
    tarih kime"""
_LABELS = _FROM | _SUBJECT | frozenset(_OTHER_LABELS.split())
_HEADER = re.compile(r"[> ]*\*?([^\W\d][\w-]{0,15}(?: \w{1,10}){0,2}) ?[:：]\*?(?!//)\s*(.*)")
_ADDRESS_OR_TIME = re.compile(r"\w@\w|\d:\d\d")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti"
    r"|napisał|napsal|yazdı|писал|написал|пишет)|写道|寫道|書きました"
)
_DEEPEST = 10  # forwards within forwards
_MOST_HEADER_LINES = 40
_LONGEST_ATTRIBUTION = 300  # characters, of "On Monday, Ann wrote:"
# A line that a wrap began with ">5 mg" is no quotation.
_QUOTE = re.compile(r">(?![=\d])|[ \t]+> ?>")


def bare_subject(subject: str) -> str:
    return _PREFIXES.sub("", subject)


def is_reply(subject: str) -> bool:
    return bool(_REPLY_SUBJECT.match(subject))


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def has_forward_mark(text: str) -> bool:
    return any(map(_is_forward_mark, text.split("\n")))


def own_and_forwarded(text: str, subject: str) -> list[str]:
    """The sender's own text, and then that of each message forwarded in it."""
    # "VS:" forwards in Danish and Norwegian, but answers in Finnish.
    forwarding = is_forward(subject) and not (subject.startswith("VS") and "Lähettäjä" in text)
    expected = is_forward(subject) or is_reply(subject)
    parts: list[list[str]] = [[]]
    lines = text.split("\n")
    at = 0
    while at < len(lines):
        # A reply may quote a forward, but then its mark is quoted too.
        hidden = lines[at].startswith(">") and not forwarding
        earlier = None if hidden else _earlier_message(lines, at, expected)
        if earlier is None:
            parts[-1].append(lines[at])
            at += 1
            continue
        if not (forwarding or earlier.forwarded):
            break
        at = earlier.start
        expected = True
        if lines[at - 1].startswith(">") and len(parts) < _DEEPEST:
            lines[at:] = map(_unquoted, lines[at:])
        forwarding = any(map(is_forward, earlier.headers.values()))
        parts.append([])
    if forwarding and len(parts) == 1:  # forwarded as a bare quotation
        parts = [[_unquoted(line) if _QUOTE.match(line) else line for line in parts[0]]]
    return ["\n".join(_without_quotes(part)) for part in parts]


def _unquoted(line: str) -> str:
    return line[1:].removeprefix(" ") if line.startswith(">") else line


class _Earlier(NamedTuple):
    """A message that is copied into another."""

    start: int
    """The first line of its text."""
    headers: dict[str, str]
    forwarded: bool
    """Whether a line above it says so."""


def _earlier_message(lines: list[str], at: int, expected: bool) -> _Earlier | None:
    line = lines[at]
    if not (":" in line or "：" in line or "--" in line or "__" in line):  # as in most lines
        return None
    marked = _is_forward_mark(line)
    ruled = marked or bool(_RULE.match(line))
    if not (ruled or _HEADER.match(line)):
        return None
    start, headers = _headers(lines, at + 1 if ruled else at)
    if marked and (len(headers) > 1 or "--" in line):
        return _Earlier(start, headers, forwarded=True)
    if _ORIGINAL.match(line) or _are_mail_headers(headers, ruled, expected):
        return _Earlier(start, headers, forwarded=False)
    return None


def _is_forward_mark(line: str) -> bool:
    return (
        len(line) < 100
        and ("--" in line or line.rstrip().endswith((":", "：")))
        and bool(_FORWARD_MARK.match(line))
    )


def _headers(lines: list[str], start: int) -> tuple[int, dict[str, str]]:
    """The end of the lines such as "From: Ann" that start here, and their values by label."""
    fields: dict[str, str] = {}
    end = start
    label = ""
    for at in range(start, min(len(lines), start + _MOST_HEADER_LINES)):
        if not lines[at].strip("> \t"):
            if not fields and at > start + 2:
                break
            continue
        header = _HEADER.match(lines[at])
        after_blank = at > end and bool(fields)
        name = header[1].lower() if header else ""
        lacks_value = bool(fields) and not fields[label] and label not in _SUBJECT
        has_addresses = bool(fields) and not after_blank and "@" in lines[at]
        if header and name not in fields and (not after_blank or name in _LABELS):
            label = name
            fields[label] = header[2]
        elif lacks_value or has_addresses:
            fields[label] += lines[at]  # a wrapped list of addresses, or a table's next cell
        else:
            break
        end = at + 1
    return end, fields


def _are_mail_headers(fields: dict[str, str], ruled: bool, expected: bool) -> bool:
    """A travel plan also has lines with "From:", "To:" and "Date:"."""
    if len(fields) < 2:
        return False
    label, sender = next(iter(fields.items()))
    if label in _FROM:
        return (
            "@" in sender
            or "sent" in fields
            or bool(_SUBJECT & fields.keys())
            or (ruled and expected)
        )
    timed = any(re.search(r"\d[:.]\d\d", value) for value in fields.values())
    return len(fields) > 3 and timed and (expected or ruled) and "@" in sender


def _without_quotes(lines: list[str]) -> list[str]:
    """Without the lines behind ">", and the line that says who wrote them."""
    kept: list[str] = []
    for at, line in enumerate(lines):
        if _QUOTE.match(line):
            continue
        if line.rstrip().endswith((":", "：")) and len(line) < _LONGEST_ATTRIBUTION:
            # The line may be wrapped, and then starts its paragraph one line higher.
            follows_kept = bool(kept) and kept[-1] is lines[at - 1]
            is_wrapped = follows_kept and _starts_attribution(kept[-1])
            whole = f"{kept[-1]} {line}" if is_wrapped else line
            if _is_attribution(whole, below=lines[at + 1 : at + 4]):
                if is_wrapped:
                    kept.pop()
                kept.append("")
                continue
        kept.append(line)
    return kept


def _is_attribution(line: str, below: list[str]) -> bool:
    """It has two of three signs: a word for "wrote", an address or a time, and a quotation."""
    following = next((text for text in below if text.strip()), "")
    signs = [_WROTE.search(line), _ADDRESS_OR_TIME.search(line), _QUOTE.match(following)]
    return sum(sign is not None for sign in signs) > 1


def _starts_attribution(line: str) -> bool:
    return (
        bool(re.search(r"\d{4}|\d:\d\d", line))
        and bool(re.search(r"\d[:.]\d\d|<|\AOn ", line))
        and not line.rstrip().endswith((".", "!", "?"))
    )
