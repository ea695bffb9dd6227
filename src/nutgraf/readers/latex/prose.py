"""LaTeX to text. pylatexenc parses it, but its own conversion drops words without a sign.

Here a command that is not known leaves a gap, `[formula]`, and its name is noted.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from nutgraf.core.wording import listed
from nutgraf.errors import InputError, warn
from nutgraf.readers.latex import commands
from nutgraf.readers.notation import scripts
from nutgraf.readers.notation.equations import from_tex
from nutgraf.readers.scholarly.links import LINK
from nutgraf.text.citations import FORMULA

BREAK = "\0"
HEADING = "\1"
"""In the text, the first ends a paragraph. The second starts a heading, and its level follows."""
_CONTROLS = re.compile("[\0\1\ufdd0-\ufdef]")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_LIGATURE = re.compile("|".join(_LIGATURES))
_BLANK_LINE = re.compile(r"\n\s*\n")

Cite = Callable[[str, list[str], list[str]], str]
"""From a command's name, its keys and its notes to the text of the citation."""

_UNKNOWN_NAMED = 6  # commands at most, in a message
_SHOWN_BEFORE = 20  # characters before a fault, in an error
_SHOWN_AFTER = 40  # and after it


class Writer:
    def __init__(self, cite: Cite = lambda name, keys, notes: f"[{', '.join(keys)}]") -> None:
        self.cite = cite
        self.unknown: Counter[str] = Counter()
        self.front_matter: dict[str, list[str]] = defaultdict(list)

    def text(self, latex: str) -> str:
        """With BREAK and HEADING in it, and a newline for each `\\\\`."""
        latex = _CONTROLS.sub("", latex)
        if not re.search(r"[\\{}$%]", latex):
            return _characters(latex)
        walker = latexwalker.LatexWalker(latex, _context(), tolerant_parsing=False)
        try:
            return scripts.settled(self._all(walker.get_latex_nodes()[0]), cites=True)
        except latexwalker.LatexWalkerError as error:
            at = _place_of(error)
            near = " ".join(latex[max(0, at - _SHOWN_BEFORE) : at + _SHOWN_AFTER].split())
            raise InputError(f"a brace, $ or \\begin is not matched near '{near}'") from None
        except RecursionError:
            raise InputError("the braces are nested too deeply") from None

    def unknown_names(self) -> str:
        """The commonest of the commands that it has met and does not know."""
        names = [f"\\{command}" for command, _ in self.unknown.most_common()]
        return listed(names, most=_UNKNOWN_NAMED)

    def warn_of_unknown(self, file: str) -> None:
        if self.unknown:
            names = self.unknown_names()
            warn(f"{file}: commands that are not known are shown as {FORMULA}: {names}")

    def _all(self, nodes: list[Any]) -> str:
        pieces = []
        after_unknown = False
        for node in nodes:
            text = self._node(node)
            # The braces after an unknown command may be its arguments: {3}{4} is not 34.
            if after_unknown and isinstance(node, latexwalker.LatexGroupNode):
                text = f" {text}" if text else ""
            else:
                after_unknown = isinstance(node, latexwalker.LatexMacroNode) and FORMULA in text
            pieces.append(text)
        return "".join(pieces)

    def _node(self, node: Any) -> str:
        if isinstance(node, latexwalker.LatexCharsNode):
            return _characters(node.chars)
        if isinstance(node, latexwalker.LatexGroupNode):
            return self._all(node.nodelist)
        if isinstance(node, latexwalker.LatexMathNode):
            opening, closing = node.delimiters
            formula = _formula(node.latex_verbatim()[len(opening) : -len(closing)])
            return formula if node.displaytype == "inline" else f" {formula} "
        if isinstance(node, latexwalker.LatexEnvironmentNode):
            return self._environment(node)
        if isinstance(node, latexwalker.LatexMacroNode):
            return self._command(node)
        return ""  # a comment, or an optional argument that was not given

    def _environment(self, node: Any) -> str:
        text = self._all(node.nodelist)
        if title := commands.TITLED_ENVIRONMENTS.get(node.environmentname):
            return _titled(title, text)
        return f"{BREAK}{text}{BREAK}"

    def _command(self, node: Any) -> str:
        name = node.macroname
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        if name in commands.SILENT:
            return ""
        if commands.ARGUMENTS.get(name) and not arguments:  # it is itself another's argument
            self.unknown[name] += 1
            return FORMULA
        if name in commands.STYLES:
            return self._node(arguments[-1])
        if name in commands.SPACES or name.isspace():
            return " "
        if name in commands.BREAKS:
            return BREAK
        if name in commands.REFERENCES:  # only typesetting tells the number
            return FORMULA
        if name in commands.ACCENTS:
            return _accented(name, self._node(arguments[0]))
        if name in commands.HEADINGS:
            title = on_one_line(self._node(arguments[-1])).removesuffix(".") or "Untitled"
            return f"{BREAK}{HEADING}{commands.HEADINGS[name]}{title}{BREAK}"
        if name in commands.CITATIONS:
            keys = re.findall(r"[^,\s]+", _source(arguments[-1]))
            notes = [on_one_line(self._node(note)) for note in arguments[1:-1] if note]
            return self.cite(name, keys, notes)
        if name == "abstract":
            return _titled("Abstract", self._node(arguments[-1]))
        if name in commands.FRONT_MATTER:
            argument = arguments[0 if name == "icmlauthor" else -1]
            text = "" if name == "date" and "\\today" in _source(argument) else self._node(argument)
            field = re.sub("^(?:icml|acm)", "", name).lower()
            self.front_matter[field].append(scripts.settled(text))
            return ""
        if name in commands.OTHERS:
            return self._other(name, arguments)
        if symbol := _symbol(name):
            return symbol
        self.unknown[name] += 1
        return f"{FORMULA} " if node.macro_post_space else FORMULA

    def _other(self, name: str, arguments: list[Any]) -> str:
        if name in ("\\", "newline"):
            return "\n"
        if name == "ensuremath":
            return _formula(_source(arguments[-1]))
        if name.endswith("frac"):
            return from_tex("\\frac" + "".join(a.latex_verbatim() for a in arguments[1:]))
        if name in ("num", "si", "unit", "SI", "qty"):
            return " ".join(_quantity(_source(argument)) for argument in arguments[1:])
        if name == "texorpdfstring":
            return self._node(arguments[1])
        text = "".join(map(self._node, arguments))
        if name in ("item", "twocolumn"):
            return f"{BREAK}{text} "
        if name in ("enquote", "textquote"):
            return f"“{text.removeprefix('*')}”"
        if name.endswith("script") and not LINK.search(text):
            return scripts.raised(text) if name == "textsuperscript" else scripts.lowered(text)
        return text


def _place_of(error: Exception) -> int:
    """Where what is left open starts, or else where the parser stopped."""
    if opened := getattr(error, "open_contexts", None):
        return int(opened[0][1])
    return getattr(error, "pos", None) or 0


def on_one_line(text: str) -> str:
    return " ".join(re.sub(f"{BREAK}|{HEADING}\\d", " ", LINK.sub("", text)).split())


def _titled(title: str, text: str) -> str:
    """An environment that is a section. What follows it is under no heading, which is level 0."""
    return f"{BREAK}{HEADING}1{title}{BREAK}{text}{BREAK}{HEADING}0{BREAK}"


def _characters(text: str) -> str:
    text = _BLANK_LINE.sub(BREAK, text).replace("\n", " ")
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text)


def _source(argument: Any) -> str:
    text: str = argument.latex_verbatim()
    return text[1:-1] if isinstance(argument, latexwalker.LatexGroupNode) else text


def _formula(tex: str) -> str:
    return from_tex(tex) if tex.strip() else ""


def _quantity(tex: str) -> str:
    """A number or a unit of siunitx."""
    text = re.sub(r"\\([A-Za-z]+|%)\s*", lambda unit: commands.UNITS.get(unit[1], "\\"), tex)
    return FORMULA if re.search(r"[\\^_{]|\A/", text) else text.replace("~", " ")


@cache
def _accented(accent: str, letter: str) -> str:
    if not letter.isalpha():
        return (accent if accent in "~^" else "") + letter
    text: str = latex2text.LatexNodes2Text().latex_to_text(f"\\{accent}{{{letter[0]}}}")
    return text + letter[1:]


@cache
def _symbol(name: str) -> str | None:
    if name in commands.SYMBOLS:
        return commands.SYMBOLS[name]
    spec = latex2text.get_default_latex_context_db().get_macro_spec(name)
    text = spec.simplify_repl if spec else None
    if isinstance(text, str) and text and (len(text) == 1 or text.isspace()):
        return text
    greek = html.unescape(f"&{name.removeprefix('text')};")  # Zotero writes \textalpha
    return greek if re.fullmatch("[Α-ω]", greek) else None


@cache
def _context() -> Any:
    context = macrospec.LatexContextDb()
    context.add_context_category(
        "paper",
        macros=[
            macrospec.MacroSpec(
                # After a line break, "[0, 1]" is text unless it touches the command.
                name,
                macrospec.MacroStandardArgsParser(arguments, optional_arg_no_space=name == "\\"),
            )
            for name, arguments in commands.ARGUMENTS.items()
        ],
        environments=[
            macrospec.EnvironmentSpec(name, arguments)
            for name, arguments in commands.ENVIRONMENT_ARGUMENTS.items()
        ],
    )
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec("", "["))
    return context
