"""What stands around the text of a message: a greeting, a signature and a legal notice."""

import re
from collections import Counter
from collections.abc import Sequence

from nutgraf.errors import warn

_GREETING = re.compile(
    r"\A\s*(?:Hi|Hello|Dear|Hey|Hallo|Hej|Hola|Bonjour|Merhaba|Sayın)"
    r"(?: [^\s,]{1,20}){0,3}(?:[,!:] *\n| *\n\n)"
)
_SIGNATURE = re.compile(
    r"""^(?: --\ $ | --$(?=(?:\n.{0,70}){0,8}\s*\Z)
           | _{10,}\n(?=.*mailing\ list)(?=(?:.*\n){0,5}.*\s*\Z) )""",
    re.MULTILINE | re.VERBOSE,
)
_ADVERT = re.compile(r"^(?:Sent from my|Get Outlook for)(?: \S+){1,4} *$", re.MULTILINE)
_SIGN_OFF = re.compile(
    r"""^(?: (?:Best|Kind|Warm)\ (?:regards|wishes) | Regards | Best | Cheers | Sincerely | Thanks
           | Saygılarımla | Mit\ freundlichen\ Grüßen | Viele\ Grüße | Cordialement | Saludos
           | (?:Med\ v|V)enlig\ hilsen | С\ уважением ),?\ *$
        (?P<name>(?:\n+(?!P\.?S\b).{1,70}$){0,8}) \s* (?=\Z|P\.?S\b)""",
    re.MULTILINE | re.VERBOSE,
)
_SENTENCE_OR_ITEM = re.compile(r"^[-*•] |(?:\b[a-z]+ .*){2}\w[.!?]$", re.MULTILINE)
# A legal notice speaks of the message itself, and has two of these besides.
_THIS_MESSAGE = re.compile(
    r"\b(?:this (?:e-?mail|message|communication|transmission)|diese (?:e-mail|nachricht)"
    r"|ce (?:message|courriel)|este (?:mensaje|correo)|bu (?:e-?posta|mesaj|ileti))"
)
_LEGAL = re.compile(
    r"confiden[tc]|privileged|(?:intended|named) (?:recipient|addressee)|(?:solely|only) for the"
    r"|in error|by mistake|(?:notify|tell|contact) the sender|no liability|unauthori[sz]ed|viruses"
    r"|vertraulich|irrtümlich|nicht gestattet|destinata[ir]|par erreur|por error|gizli|yanlışlıkla"
)
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n\s*")
_REPEATS, _SHORTEST_NOTICE = 3, 60


def paragraphs_of(text: str) -> list[str]:
    """Those from after the greeting to before the signature line or the legal notice."""
    text = _SIGNATURE.split(_ADVERT.sub("", _GREETING.sub("", text)), maxsplit=1)[0]
    paragraphs = _PARAGRAPH_BREAK.split(text.strip())
    return [
        p for n, p in enumerate(paragraphs) if not (n and n >= len(paragraphs) - 4 and _is_legal(p))
    ]


def _is_legal(paragraph: str) -> bool:
    if len(paragraph) < _SHORTEST_NOTICE or not _THIS_MESSAGE.search(
        text := _key(paragraph).lower()
    ):
        return False
    return len(set(_LEGAL.findall(text))) > 1


def drop_repeated_footers(messages: Sequence[list[str]], name: str) -> None:
    """Remove the last paragraphs that several different messages share, whatever they say."""
    if len(messages) < _REPEATS:
        return
    endings = {(p[0], _key(last)) for p in messages for last in p[1:][-6:]}
    counts = Counter(last for _, last in endings)
    dropped = []
    for paragraphs in messages:
        keep = len(paragraphs)
        while keep > 1 and counts[_key(paragraphs[keep - 1])] >= _REPEATS:
            keep -= 1
        footer = [p for p in paragraphs[keep:] if len(p) >= _SHORTEST_NOTICE]
        if footer:
            dropped += footer
            del paragraphs[keep:]
    if dropped:
        warn(f"{name}: left out a footer that several messages repeat: '{_key(dropped[0])[:40]}…'")


def _key(paragraph: str) -> str:
    return " ".join(paragraph.split())


def without_sign_off(text: str) -> str:
    """Without "Regards," and the name under it. A postscript stays."""
    for found in _SIGN_OFF.finditer(text, max(0, len(text) - 2000)):
        if not _SENTENCE_OR_ITEM.search(found["name"]):
            return (text[: found.start()] + text[found.end() :]).strip()
    return text
