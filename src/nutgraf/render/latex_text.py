"""Any text as LaTeX that prints it, under every engine and with no package."""

import re
import unicodedata

from nutgraf.render.escaping import for_terminal

_SIGNS = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": "$<$", ">": "$>$", "|": r"\textbar{}", '"': "''", "`": "{`}",
    "†": r"$^\dagger$", "×": r"$\times$", "±": r"$\pm$", "–": "{--}", "—": "{---}",
    "‘": "{`}", "’": "'", "“": "{``}", "”": "''", "\xa0": "~",
    "ß": r"{\ss}", "ı": r"{\i}", "ø": r"{\o}", "Ø": r"{\O}", "ł": r"{\l}", "Ł": r"{\L}",
    "æ": r"{\ae}", "Æ": r"{\AE}", "œ": r"{\oe}", "Œ": r"{\OE}", "λ": r"$\lambda$",
}  # fmt: skip
_SIGNS |= {
    letter: f"$\\{unicodedata.name(letter).split()[-1].lower()}$"
    for letter in "αβγδεζηθικμνξπρστυφχψω"
}
_SIGNS |= {letter: f"$\\{unicodedata.name(letter).split()[-1].title()}$" for letter in "ΓΔΘΞΠΣΦΨΩ"}
_SIGNS |= {
    "≥": r"$\geq$", "≤": r"$\leq$", "≈": r"$\approx$", "∼": r"$\sim$", "≠": r"$\neq$",
    "−": "$-$", "°": r"$^\circ$", "µ": r"$\mu$", "·": r"$\cdot$", "→": r"$\rightarrow$",
    "′": "$'$", "²": "$^2$", "³": "$^3$", "…": r"{\ldots}", "§": r"{\S}", "£": r"{\pounds}",
}  # fmt: skip
_OPENING_QUOTE = re.compile(r'(?<![^\s(])"(?=\S)')
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING CEDILLA}": "c",
}


def for_latex(text: str) -> str:
    text = _OPENING_QUOTE.sub("“", unicodedata.normalize("NFC", for_terminal(text)))
    escaped = "".join(map(_character, text))
    # Or LaTeX would join the hyphens of a flag into a dash.
    escaped = re.sub(r"(?<![{-])--+", lambda dashes: "{}".join(dashes[0]), escaped)
    # After the \\ that ends a row, either sign would be taken for its argument.
    return "{}" + escaped if escaped.lstrip().startswith(("[", "*")) else escaped


def _character(character: str) -> str:
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    # XeTeX and LuaTeX can set it, given a font. pdfTeX would stop, so it gets the code point.
    return rf"{{\ifdefined\Umathchar {character}\else[U+{ord(character):04X}]\fi}}"
