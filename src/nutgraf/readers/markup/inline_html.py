"""Markup inside an HTML sentence that would change its words if the tags were merely dropped."""

import re
from typing import Any

from lxml import etree

from nutgraf.readers.notation import scripts, symbol_font
from nutgraf.readers.notation.equations import from_mathml, from_tex
from nutgraf.text.citations import FORMULA

_NOT_READ = ("rt", "rp", "rtc", "del", "s", "strike")  # readings over a word, and struck text
_MAY_CHANGE_TEXT = ("span", "font", "img", "math", "mml:math", "script", "q")
_OF_INTEREST = frozenset([*_NOT_READ, *_MAY_CHANGE_TEXT, "sub", "sup"])
_INLINE = ("a", "b", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u", "var")
_WRITTEN = "written-out"
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_ALIGNED = re.compile(r"vertical-align\s*:\s*(super|sub)\b", re.IGNORECASE)
_SYMBOL_FAMILY = re.compile(r"font-family\s*:\s*[\"']?symbol\b", re.IGNORECASE)
_EQUATION_CLASS = re.compile(r"(?:^|\s)(?:katex|mwe-math-element|math|latex|tex|equation)(?:\s|$)")
_NUMBER_CLASS = re.compile(r"(?<![a-z])(?:s?frac(?:tion)?|cents?|decimals?)(?![a-z])")
_TEX = re.compile(r"\\\((.{1,600}?)\\\)|\\\[(.{1,600}?)\\\]", re.DOTALL)


def drop_hidden(root: Any) -> None:
    """What holds the headline is hidden only until a script has run, and MathML only because a
    picture shows the same."""
    for element in root.xpath("//body//*[@hidden or @style or self::template][not(.//h1 or math)]"):
        is_hidden = (
            element.get("hidden", "until-found") != "until-found" or element.tag == "template"
        )
        if is_hidden or _HIDDEN.search(element.get("style", "")):
            element.drop_tree()


def write_out_inline_markup(root: Any, cites: bool) -> None:
    if not any(element.tag in _OF_INTEREST for element in root.iter()):  # as in most feed entries
        return
    etree.strip_elements(root, *_NOT_READ, with_tail=False)
    for element in list(root.iter(*_MAY_CHANGE_TEXT)):
        _write_out_element(element)
    for element in root.xpath("(//sub | //sup)[ancestor::sub or ancestor::sup]"):
        _replace(element, FORMULA if _text(element).strip() else "")  # a script of a script
    for element in list(root.iter("sub", "sup")):
        _write_out_script(element, cites)
    etree.strip_tags(root, _WRITTEN)


def _text(element: Any) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def _has_link(element: Any) -> bool:
    return len(element) > 0 and element.find(".//a") is not None


def _replace(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag = _WRITTEN
    element.text = text


def _write_out_element(element: Any) -> None:
    tag = element.tag
    style = element.get("style", "")
    if tag in ("math", "mml:math"):
        _replace(element, from_mathml(element))
    elif tag == "script":
        if element.get("type", "").startswith("math/tex"):
            _replace(element, from_tex(element.text or ""))
    elif tag == "q":
        element.tag = _WRITTEN
        element.text = f"“{element.text or ''}"
        element.tail = f"”{element.tail or ''}"
    elif _EQUATION_CLASS.search(element.get("class", "")):
        # KaTeX and Wikipedia give an equation twice: as MathML, and as it is drawn.
        if (mathml := element.find(".//math")) is not None:
            _replace(element, from_mathml(mathml))
        elif tag == "img":
            _replace(element, from_tex(element.get("alt", "").strip("$")))
        elif tex := _TEX.fullmatch(_text(element).strip()):
            _replace(element, from_tex(tex[1] or tex[2]))
    elif tag == "img":
        return
    elif _NUMBER_CLASS.search(element.get("class", "")):
        _write_out_number(element)
    elif aligned := _ALIGNED.search(style):
        element.tag = "sup" if aligned[1].lower() == "super" else "sub"
    elif element.get("face", "").lower() == "symbol" or _SYMBOL_FAMILY.search(style):
        _replace(element, _text(element).replace("\xa0", " ").translate(symbol_font.ANY_CODE))


def _write_out_number(element: Any) -> None:
    """Cents and fractions that only a style sheet sets apart from the digits before them."""
    text = " ".join(element.itertext())
    match re.findall(r"\d+", text):
        case [cents] if cents == text.strip() and _text_before(element)[-1:].isdigit():
            _replace(element, scripts.superscript(cents))
        case [*whole, above, below] if len(whole) < 2 and not re.search(r"[^\d\s+/⁄\u200b]", text):
            _replace(element, "".join(whole) + scripts.fraction(above, below))


def _write_out_script(element: Any, cites: bool) -> None:
    text = _text(element)
    parent = element.getparent()
    up = element.tag == "sup"
    following = element.getnext()
    is_link = _has_link(element) or (parent.tag == "a" and _text(parent) == text)
    goes_on = following is not None and following.tag == element.tag and not element.tail
    if goes_on and not (is_link or _has_link(following)):  # one script in two elements
        following.text = text + (following.text or "")
        _replace(element, "")
        return
    if up and is_link:  # to a note or a cited work, whatever stands before it
        _replace(element, scripts.written(text, ".", "", up=True, cites=True) if cites else "")
        return
    after = element.tail or ""
    if not after and following is not None:
        after = _text(following)
    before = _text_before(element)
    _replace(element, scripts.written(text, before, after[: scripts.CONTEXT], up=up, cites=cites))


def _text_before(element: Any) -> str:
    """The last few characters before an element, in its own block."""
    text = ""
    for _ in range(scripts.CONTEXT):
        if (previous := element.getprevious()) is not None:
            text = _text(previous) + (previous.tail or "") + text
            element = previous
        else:
            element = element.getparent()
            text = (element.text or "") + text
            if element.tag not in _INLINE:
                break
        if len(text) >= scripts.CONTEXT:
            break
    return text[-scripts.CONTEXT :]
