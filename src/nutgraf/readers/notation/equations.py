"""Equations in MathML, Word's OMML and TeX as a line of text, such as p<0.01 or r²=0.8.

Only what reads the same on one line is kept. Anything else makes the whole equation a gap.
"""

import html
import re
from typing import Any

from nutgraf.readers.notation.scripts import fraction, subscript, superscript
from nutgraf.text.citations import FORMULA

_LONGEST = 600  # characters of TeX; this also bounds the depth of its braces
_MOST_COMMANDS = 100  # and braces
_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))
_ATOM = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]")
# A fraction stays between these until its neighbours are known: 3½ must not become 31/2.
_OPEN = "\ufdd3"
_CLOSE = "\ufdd4"
_CROWDED_FRACTION = re.compile(f"[\\w)/√{_CLOSE}] *{_OPEN}|{_CLOSE} *[\\w(/⁺⁻⁽!]")

_MIXED_NUMBER = re.compile(rf"(?:\A|(?<=\d)[ \u2064]*){_OPEN}(\d+)/(\d+){_CLOSE}")
_MATHML_ROWS = frozenset("math mrow mstyle mpadded mi mn mo mtext ms".split())
_OMML_ROWS = frozenset("oMath oMathPara r t e sub sup num den deg box func fName".split())
_TEX_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_TEX_GREEK = re.compile(
    r"alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    r"|upsilon|phi|chi|psi|omega",
    re.IGNORECASE,
)
_TEX_SIGNS = {
    **dict(
        pair.split(":")
        for pair in """times:× cdot:· pm:± mp:∓ div:÷ le:≤ leq:≤ ge:≥ geq:≥ lt:< gt:> ne:≠ neq:≠
        approx:≈ sim:∼ simeq:≃ equiv:≡ propto:∝ ll:≪ gg:≫ infty:∞ circ:∘ prime:′ to:→ rightarrow:→
        in:∈ ldots:… dots:… ell:ℓ varepsilon:ε varphi:φ %:% $:$ &:& #:# {:{ }:} left: right:
        !:""".split()
    ),
    **dict.fromkeys([",", ";", ":", " ", "quad"], " "),
    **{name: f" {name} " for name in "log ln exp sin cos tan min max".split()},
}
_TEX_STYLES = frozenset(
    """text textrm textit textbf textsc textsf texttt mbox mathrm mathit mathbf mathsf mathtt
    operatorname ensuremath""".split()
)


def from_mathml(element: Any) -> str:
    return _finished(_mathml(element))


def from_omml(element: Any) -> str:
    return _finished(_omml(element))


def from_tex(tex: str) -> str:
    if len(tex) > _LONGEST or tex.count("{") + tex.count("\\") > _MOST_COMMANDS:
        return FORMULA
    return _finished(_tex_row(_TEX_TOKEN.findall(tex)[::-1], in_words=False))


def _finished(text: str) -> str:
    # The whole number before a fraction may stand outside the equation.
    text = _MIXED_NUMBER.sub(lambda found: fraction(found[1], found[2]), text.strip())
    if FORMULA in text or _CROWDED_FRACTION.search(text):
        return FORMULA
    text = text.translate(_INVISIBLE).replace(_OPEN, "").replace(_CLOSE, "")
    return " ".join(text.split()) or FORMULA


def _grouped(text: str) -> str:
    return text if _ATOM.fullmatch(text) else f"({text})"


def _fraction(above: str, below: str) -> str:
    return f"{_OPEN}{_grouped(above)}/{_grouped(below)}{_CLOSE}"


def _scripted(base: str, below: str = "", above: str = "") -> str:
    lowered = subscript(below, base) if below else ""
    raised = superscript(above) if above else ""
    return base + lowered + raised


def _name(element: Any) -> str:
    """Without its namespace, or the prefix that an HTML parser leaves on."""
    return re.split("[}:]", str(element.tag))[-1]


def _mathml(element: Any) -> str:
    name = _name(element)
    text = element.text or ""
    parts = [_mathml(child) for child in element]
    match name, parts:
        case "semantics", [shown, *_]:
            return shown
        case "mspace", _:
            return " "
        case "mtext", []:
            return text
        case "mi" | "mo", [] if len(text.strip()) > 1 and text.strip().isalpha():
            return f" {text} " if name == "mo" or text in _TEX_SIGNS else text
        case "msup", [base, above]:
            return _scripted(base, above=above)
        case "msub" | "msubsup", [base, *scripts] if len(scripts) <= 2:
            return _scripted(base, *scripts)
        case "mfrac", [above, below] if "linethickness" not in element.attrib:
            return _fraction(above, below)
        case "msqrt", _:
            return f"√({''.join(parts)})"
        case "mfenced", _:
            between = element.get("separators", ",")[:1]
            return f"{element.get('open', '(')}{between.join(parts)}{element.get('close', ')')}"
    return text.strip() + "".join(parts) if name in _MATHML_ROWS else FORMULA


def _omml(element: Any) -> str:
    name = _name(element)
    if name in ("del", "moveFrom", "bookmarkStart", "bookmarkEnd", "proofErr") or name[-2:] == "Pr":
        return ""
    found = [(_name(child), _omml(child)) for child in element]
    parts = dict(found)
    settings = {
        _name(setting): next(iter(setting.attrib.values()), "")
        for setting in element.iterfind(f"{{*}}{name}Pr/*")
    }
    if name in ("sSup", "sSub", "sSubSup"):
        return _scripted(parts.get("e", ""), parts.get("sub", ""), parts.get("sup", ""))
    if name == "f" and settings.get("type") != "noBar":
        return _fraction(parts.get("num", ""), parts.get("den", ""))
    if name == "rad" and not parts.get("deg"):
        return f"√({parts.get('e', '')})"
    if name == "d":
        inside = settings.get("sepChr", "|").join(text for part, text in found if part == "e")
        return f"{settings.get('begChr', '(')}{inside}{settings.get('endChr', ')')}"
    if name not in _OMML_ROWS and name not in ("ins", "lastRenderedPageBreak"):
        return FORMULA
    text = (element.text or "") if name == "t" else "".join(text for _, text in found)
    return f" {text} " if name == "fName" else text


def _tex_row(tokens: list[str], in_words: bool) -> str:
    """Takes tokens off the end of the list, up to a closing brace."""
    text = ""
    while tokens and tokens[-1] != "}":
        if tokens[-1].isspace():
            space = tokens.pop()
            if in_words:
                text += space
        elif tokens[-1] in ("^", "_"):
            up = tokens.pop() == "^"
            script = _tex_item(tokens, in_words)
            text = _scripted(text, above=script) if up else _scripted(text, below=script)
        else:
            text += _tex_item(tokens, in_words)
    del tokens[-1:]
    return text


def _tex_item(tokens: list[str], in_words: bool) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    token = tokens.pop() if tokens else "&"
    if token == "{":
        return _tex_row(tokens, in_words)
    if token[0] != "\\":
        return {"&": FORMULA, "~": " ", "-": "-" if in_words else "−"}.get(token, token)
    name = token[1:]
    if name in _TEX_STYLES:
        return _tex_item(tokens, in_words=name.startswith(("text", "mbox")))
    if name in ("frac", "tfrac", "dfrac", "nicefrac", "sfrac"):
        return _fraction(_tex_item(tokens, in_words), _tex_item(tokens, in_words))
    if name == "sqrt" and tokens[-1:] != ["["]:
        return f"√({_tex_item(tokens, in_words)})"
    if _TEX_GREEK.fullmatch(name):
        return html.unescape(f"&{name};")
    return _TEX_SIGNS.get(name, FORMULA)
