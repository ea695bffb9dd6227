"""Text that stands around an article and is not part of it: sign-offs, captions, notices."""

import re

_AT_START = re.compile(
    r"""\W{0,3}(?:
        (?:additional\ )?(?:reporting|writing|editing|compiled|edited|written)\ by\b
      | by\ (?-i:[A-Z]\w+\ [A-Z][\w.]+(?:\ [A-Z]\w+)?)(?:\W*\Z|,|\ and\ (?-i:[A-Z]))
      | (?:photo(?:graph)?|image|picture|video|credit|source|caption|file|editor'?s'?\ note|eds
          |related|read\ more|see\ also|watch|on\ the\ (?:net|web)|e-?mail|fotoğraf|kaynak)s?\ ?[:|]
      | [\d,]+\ words,\ by\b | file\ -\ | in\ this\ .{0,40}\ (?:photo|image|picture)\b
      | (?:fig(?:ure|\.)|table)\ \d+[.:]
      | indicate\ by\ check\ mark | pursuant\ to\ the\ requirements\ of
      | copyright\ (?:©|\(c\)|\d{4}) | (?:click|tap)\ here
      | (?:subscribe|sign\ up)\ (?:to|for|now)\b
      | follow\ .{0,40}\ on\ (?:twitter|facebook|instagram|x)\b | we\ use\ cookies
      | accept\ all\ cookies | advertisement\W*\Z | enlarge\ (?:this\ )?image
      | (?:story\ can\ end\ here|(?:begin|end)\ optional\ trim|end\ of\ story)
      | this\ (?:story|article)\ (?:has\ been|was)\ (?:corrected|updated|amended|first|originally)
    )|©""",
    re.IGNORECASE | re.VERBOSE,
)
_AT_END = re.compile(
    r"contributed (?:to this|reporting)|can be reached at|[Aa]ll rights reserved|appeared first on"
    r"|(?:said in (?:an )?editorial|editorial appeared in) [^:]*:\Z"
    r"|\bgraf \d|\bpvs\b|is an? (?:staff writer|freelance)"
    r"|\([^()]{0,40}(?:[Pp]hoto|Getty Images)[^()]{0,40}\)\W*\Z"
)
_PLAIN_STARTS = ("The ", "But ", "He ", "It ", "They ", "She ")  # a third of all sentences
_HINTS = (
    "contributed",
    "reached at",
    "reserved",
    "first on",
    "graf",
    "pvs",
    "writer",
    "hoto",
    "Getty",
    "editorial",
)


def is_furniture(sentence: str) -> bool:
    if not sentence.startswith(_PLAIN_STARTS) and _AT_START.match(sentence):
        return True
    tail = sentence[-100:]
    for hint in _HINTS:  # far quicker than the search, which most sentences can then skip
        if hint in tail:
            return bool(_AT_END.search(tail))
    return False
