"""Text that stands around an article and is not part of it: sign-offs, captions, notices."""

import re

import regex

from nutgraf.text.sentences import is_terminated

_AT_START = re.compile(
    r"""\W{0,3}(?:
        (?:additional\ )?(?:reporting|writing|editing|compiled|edited|written)\ by\b
      | by\ (?-i:[A-Z]\w+\ [A-Z][\w.]+(?:\ [A-Z]\w+)?)(?:\W*\Z|,|\ and\ (?-i:[A-Z]))
      | (?:photo(?:graph)?|image|picture|video|credit|source|caption|file|editor'?s'?\ note|eds
          |related|read\ more|see\ also|watch|on\ the\ (?:net|web)|e-?mail|fotoğraf|kaynak)s?\ ?[:|]
      | [\d,]+\ words,\ by\b | file\ -\ | in\ this\ .{0,40}\ (?:photo|image|picture)\b
      | (?:fig(?:ure|\.)|table)\ \d+[.:]
      | indicate\ by\ check\ mark | pursuant\ to\ the\ requirements\ of
      | (?:crown\ )?copyright:?\ (?:©|\(c\)|(?:\d{4}[\d\W]*(?:by\ )?|of\ )(?-i:[A-Z]|\Z))
      | (?:click|tap)\ here | (?:sent\ from\ my|get\ outlook\ for)(?:\ \S+){1,4}\Z
      | (?:subscribe|sign\ up)\ (?:to|for|now)\b
      | (?:view|read|open)\ (?:(?:this|it)\ )?(?:(?:post|e-?mail|newsletter|message|issue)\ )?
        (?:on\ the\ web|online(?!\ (?!at\b)\w)|in\ (?:(?:your|a|the)\ )?(?:web\ )?(?:browser|app))
      | (?:having\ )?trouble\ (?:viewing|reading)\ this | unsubscribe\b(?!\ [a-z]{5})
      | (?:to|you\ (?:can|may))\ unsubscribe | (?:was\ this\ \w+\ forwarded|forwarded\ this\ \w+\?)
      | you(?:(?:['’]re|\ are)\ (?:receiving|getting)|\ received)\ this\ (?:\S+\ )?because
      | this\ (?:e-?mail|message|newsletter)\ was\ sent\ to\ \S+@
      | (?:manage|update)\ your\ (?:e-?mail\ )?(?:preferences|subscription)
      | (?:if\ you\ )?no\ longer\ (?:want|wish)\ to\ receive
      | follow\ .{0,40}\ on\ (?:twitter|facebook|instagram|x)\b | we\ use\ cookies
      | accept\ all\ cookies | advertisement\W*\Z | enlarge\ (?:this\ )?image
      | (?:story\ can\ end\ here|(?:begin|end)\ optional\ trim|end\ of\ story)
      | this\ (?:story|article)\ (?:has\ been|was)\ (?:corrected|updated|amended|first|originally)
    )|©|\(c\)\ \d{4}""",
    re.IGNORECASE | re.VERBOSE,
)
_AT_END = re.compile(
    r"contributed (?:to this|reporting)|can be reached at|[Aa]ll rights reserved|appeared first on"
    r"|(?:said in (?:an )?editorial|editorial appeared in) [^:]*:\Z"
    r"|\(c\) \d{4} [A-Z][^()]*\)\W*\Z|\bgraf \d|\bpvs\b|is an? (?:staff writer|freelance)"
    r"|\([^()]{0,40}(?:[Pp]hoto|Getty Images)[^()]{0,40}\)\W*\Z"
)
_PLAIN_STARTS = ("The ", "But ", "He ", "It ", "They ", "She ")  # a third of all sentences
_HINTS = (
    "contributed",
    "freelance",
    "reached at",
    "reserved",
    "first on",
    "graf",
    "(c)",
    "pvs",
    "writer",
    "hoto",
    "Getty",
    "editorial",
)


# A legal notice speaks of the message itself, and to a stranger who may be reading it.
_THIS_MESSAGE = re.compile(
    r"\b(?:this (?:e-?mail|message|communication|transmission)|diese (?:e-mail|nachricht)"
    r"|ce (?:message|courriel)|este (?:mensaje|correo)|bu (?:e-?posta|mesaj|ileti))"
)
_TO_A_STRANGER = re.compile(
    r"(?:intended|named) (?:recipient|addressee)|(?:notify|tell|contact) the sender"
    r"|(?:solely|only) for the (?:use|addressee|recipient|individual|person)"
    r"|(?:receiv\w+ (?:this|it)|reached you|come)\b[^.]{0,30}(?:in error|by mistake)"
    r"|no liability|viruses|(?:is|are|be) (?:\w+ )?(?:privileged|prohibited)|(?:and|or) privileged"
    r"|irrtümlich erhalten|nicht gestattet|destinata[ir]|reçu[^.]{0,30}par erreur"
    r"|recibido[^.]{0,30}por error|yanlışlıkla[^.]{0,30}(?:ulaş|aldı)"
)
_LEGAL = re.compile(
    r"confiden[tc]|privileged|unauthori[sz]ed|in error|by mistake|vertraulich|gizli"
)
# No notice has a sum of money, or a writer who tells what they did.
_OWN_NEWS = re.compile(
    r"[$€£] ?\d|\d ?(?:[$€£]|euros?\b|dollars|pounds)"
    r"|\b(?:i|we)(?: have| had|['’]ve)? (?:[a-z]+[^e\W]ed|paid|sent|lost|sold|bought|found)\b"
    r"(?! this (?:e-?mail|message))(?! (?:every|all|reasonable) )"
)
_LOWER_CASE_WORD = regex.compile(r"(?<!\S)(?:\p{Ll}{3,}(?![\w@]|[.:][\w/])|\p{Lo})")
_FEW_WORDS = regex.compile(r"(?:[\p{LC}.'-]++,? ?){1,3}(?:,?\Z|(?<=, ?)\n)")
_SIGNATURE_MARK = re.compile(r"\n-- \n(?:.+\n)*\Z")
_POSTSCRIPT = re.compile(r"(?:edit|update|p\.?s)\b", re.IGNORECASE)
_LONGEST_SIGNATURE = 400  # characters
_LONGEST_NOTICE = 2000  # characters
_LONGEST_POINTER = 300  # characters; a longer line is a paragraph with a link in it
_CHAPTER = re.compile(r"(?:\w+: )?\(?\d{1,2}(?::\d\d){1,2}\)? .*[^.!?]\Z")


def is_closing(text: str, start: int, end: int) -> bool:
    """Whether this paragraph of an e-mail looks like a greeting, part of a signature or a legal
    notice. A signature's lines are names, titles and addresses, with few words in lower case."""
    if end - start > _LONGEST_NOTICE:
        return False
    paragraph = " ".join(text[start:end].split())
    folded = paragraph.lower()
    if start and _THIS_MESSAGE.search(folded):
        return _is_legal_notice(folded)
    above = text[max(0, start - _LONGEST_SIGNATURE) : start]
    if _SIGNATURE_MARK.search(above):
        return True
    if is_terminated(paragraph) or above.endswith(("- ", "* ")) or _POSTSCRIPT.match(paragraph):
        return False
    return bool(_FEW_WORDS.match(text, start, end)) or not _LOWER_CASE_WORD.search(paragraph)


def _is_legal_notice(folded: str) -> bool:
    addresses = set(_TO_A_STRANGER.findall(folded))
    signs = addresses | set(_LEGAL.findall(folded))
    return bool(addresses) and len(signs) > 1 and not _OWN_NEWS.search(folded)


def is_pointer(line: str) -> bool:
    """Whether it only sends the reader somewhere: to an address, or to a chapter of a video."""
    return len(line) < _LONGEST_POINTER and ("://" in line or bool(_CHAPTER.match(line)))


def is_furniture(sentence: str) -> bool:
    if not sentence.startswith(_PLAIN_STARTS) and _AT_START.match(sentence):
        return True
    tail = sentence[-100:]
    for hint in _HINTS:  # far quicker than the search, which most sentences can then skip
        if hint in tail:
            return bool(_AT_END.search(tail))
    return False
