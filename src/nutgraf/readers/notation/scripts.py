"""Superscripts and subscripts as plain text, in which 10⁶ must not read as 106.

A reader wraps such text with `raised` or `lowered` as it goes. Once the paragraph is whole,
`settled` decides from the words around each whether it is an exponent or a note's mark.
"""

import re
import unicodedata
from itertools import pairwise

from nutgraf.text.citations import FORMULA

# Unicode sets these code points aside for a program's own use, so no document has them.
_UP = "\ufdd0"
_DOWN = "\ufdd1"
_END = "\ufdd2"
WRAPPED = re.compile(f"([{_UP}{_DOWN}])([^{_UP}{_DOWN}{_END}]*){_END}")
_WRAPPING = re.compile(f"[{_UP}{_DOWN}{_END}]")
_SEAM = re.compile(f"([{_UP}{_DOWN}])(?:[^{_UP}{_DOWN}{_END}]*{_END}\\1)+")

_SUPERSCRIPTS = dict(
    zip(
        "0123456789+-−–=()/′*∗°∘abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾/′**°°ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ",
        strict=True,
    )
)
_SUBSCRIPTS = dict(
    zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_FRACTIONS = {unicodedata.normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
CONTEXT = 30
"""How many characters on each side tell what a superscript is."""

_NUMBERS = re.compile(r"\d{1,3}(?:\s?[,;–—−-]\s?\d{1,3})*,?")
_NOTE_SIGN = re.compile(r"[*∗†‡§¶#,\s]+|[a-z](?:,\s?[a-z])*|[ivx]{2,4}|\d{1,3}\)|\(\d{1,3}\)")
_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|[eè]?res?|ers?|e|es|[eè]mes?|nde|de|ste", re.IGNORECASE)
_ABBREVIATION = re.compile(r"\b(?:M(?:me|lle|gr|c|r)|Dr|Pr|St|[Nn]os?|[IVX]+(?:e|er|ème))\Z")
_READS_THE_SAME = re.compile(r"[®™©℠°ºª′″'’.,;:]+|\[[\d,;\s–-]+\]|\S+\s+\S+\s+\S.{8,}")
# A number by itself, but not a year, a sum of money or the end of a name such as COVID-19.
_NUMBER = re.compile(
    r"(?:(?<![\w.,$£€])(?<![^\W\d]-)(?!(?:1[5-9]|20)\d\d\Z|\d+,\d{3}\Z)\d+(?:[.,]\d+)?|\dx10)\Z"
)
_VARIABLE = re.compile(
    r"(?<![^\W\d])(?<!\w['’])[a-zα-ωµ]\Z|\([^()=]*[+−/][^()=]*\)\Z|[=×·]\w{1,3}\Z"
)
_PRICE = re.compile(r"[$£€¥₺] ?\d[\d,.]*\Z")
_CAPITAL = re.compile(r"(?<![^\W\d])[A-ZΑ-Ω]\Z")
_UNIT = re.compile(
    r"(?<![^\W\d])(?:[kcdmµμnh]?m|[mµμ]?s|sec|ft|yd|mi|Å|Hz|[mk]?V|sp|sin|cos|tan|log|[Cc]hi|mc"
    r"|(?<=\d )in|\w*met(?:er|re)s?|feet|inch(?:es)?|miles?|[кcсдм]?м)\Z"
)
_ELEMENT = re.compile(r"m?(?:[A-Z][a-z]?){1,3}(?![a-z])")
_OPERATOR = re.compile(r" ?[+−=×] ?\w")
_LABEL = re.compile(r"[^\W_]+(?:[.,/ -]{1,2}[^\W_]+){0,2}")


def raised(text: str) -> str:
    return _wrapped(_UP, text)


def lowered(text: str) -> str:
    return _wrapped(_DOWN, text)


def _wrapped(opening: str, text: str) -> str:
    if _WRAPPING.search(text):  # Unicode has no script of a script
        text = FORMULA
    return f"{opening}{text}{_END}" if text else ""


def superscript(text: str) -> str:
    """In Unicode's raised characters, or a gap if it lacks one of them."""
    return _spelled(text, _SUPERSCRIPTS) or FORMULA


def subscript(text: str, before: str) -> str:
    """Likewise, but a label on a letter is written on the line, as people type it: Vmax, PM2.5."""
    is_label = before[-1:].isalpha() and _LABEL.fullmatch(text)
    if is_label and len(text) > 1 and not text.isdigit():
        return text
    return _spelled(text, _SUBSCRIPTS) or (text if is_label else FORMULA)


def fraction(above: str, below: str) -> str:
    """Two whole numbers, in a form that cannot run into the digits before it: 2½, not 21/2."""
    return _FRACTIONS.get(f"{above}⁄{below}") or f"{superscript(above)}⁄{subscript(below, '')}"


def _spelled(text: str, table: dict[str, str]) -> str | None:
    characters = [table.get(character, "") for character in "".join(text.split())]
    return "".join(characters) if all(characters) else None


def settled(text: str, *, cites: bool = False) -> str:
    """Text with its scripts written out. Marks of notes go; if `cites`, numbers become [3]."""
    if _END not in text:
        return text
    # One script may come in several runs.
    text = _SEAM.sub(lambda run: run[1] + _WRAPPING.sub("", run[0]), text)
    stretches = text.split(_END)
    pieces = []
    before = ""
    for stretch, after in pairwise(stretches):
        plain, opening, script = stretch.rpartition(_UP if _UP in stretch else _DOWN)
        before = (before + plain)[-CONTEXT:]
        if opening:
            script = written(script, before, after[:CONTEXT], up=opening == _UP, cites=cites)
        pieces += [plain, script]
        before += script
    return "".join([*pieces, stretches[-1]]).replace(_UP, "").replace(_DOWN, "")


def written(script: str, before: str, after: str, *, up: bool, cites: bool = False) -> str:
    """One script between its neighbours. A space that was raised with it stays a space."""
    text = script.strip()
    if not text:
        return script
    lead, _, trail = script.partition(text)
    if up:
        text = _raised_text(text, before + lead, trail + after, cites)
    elif not _READS_THE_SAME.fullmatch(text):
        text = subscript(text, before)
    return lead + text + trail


def _raised_text(text: str, before: str, after: str, cites: bool) -> str:
    if text.isdecimal() and (len(text) > 3 or _is_exponent(text, before, after)):
        return superscript(text)
    if text == "TM":
        return "™"
    if _READS_THE_SAME.fullmatch(text) or _is_word_ending(text, before):
        return text
    if text in ("o", "O") and re.match(r" ?[CF]\b", after):  # a degree sign, as typists make it
        return "°"
    if _NUMBERS.fullmatch(text):
        return f"[{text.rstrip(',')}]" if cites else ""
    if _NOTE_SIGN.fullmatch(text):
        on_a_symbol = _VARIABLE.search(before) or _CAPITAL.search(before)
        if not (on_a_symbol or (text.isalpha() and _NUMBER.search(before))):
            return ""
    is_note = text.startswith("[") and text.endswith("]") and text != FORMULA
    return "" if is_note else superscript(text)


def _is_word_ending(text: str, before: str) -> bool:
    ordinal = before[-1:].isdigit() or re.search(r"\b[a-z]\Z", before)  # 21st, nth
    return text.isalpha() and bool(
        (ordinal and _ORDINAL_ENDING.fullmatch(text)) or _ABBREVIATION.search(before + text)
    )


def _is_exponent(digits: str, before: str, after: str) -> bool:
    """Or an isotope's mass, as in ¹⁴C, the top of a fraction, or the cents of a price."""
    if after.startswith(("/", "⁄")) or (len(digits) == 2 and _PRICE.search(before)):
        return True
    if _NUMBER.search(before.rpartition(" ")[2]) or re.search(r"(?<![\d.,])10 \Z", before[-4:]):
        return True
    if not (before[-1:].isalnum() or before.endswith((".", ","))) and _ELEMENT.match(after):
        return True
    if len(digits) == 1 and (_VARIABLE.search(before) or _OPERATOR.match(after)):
        return True
    if digits == "2" and (_CAPITAL.search(before) or re.search(r"\b[A-Za-z][ᵢⱼₚ₀-₉]\Z", before)):
        return True
    return bool(
        re.search(r"(?<![^\W\d])[exn]\Z", before)
        or (digits in ("2", "3", "4") and _UNIT.search(before))
    )
