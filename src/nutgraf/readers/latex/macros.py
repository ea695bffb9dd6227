"""Writing out what a paper defines for itself: macros, environments, switches and \\input files.

pylatexenc does none of this, and cannot parse `\\be x \\ee` until those two are written out.
"""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from nutgraf.errors import InputError, warn
from nutgraf.readers.latex import commands
from nutgraf.readers.latex.folder import LONGEST, beside, without_comments
from nutgraf.readers.source import Source

_TOKEN = re.compile(
    r"\\(?:begin|end)\s*\{[\w*]+\}|\\[A-Za-z]+|\\.|#[#\d]|\$\$?|\s+|[^\\{}\[\]#$*=\s]+|.", re.DOTALL
)
_WORD = re.compile(r"\\[A-Za-z]+")
_NEW_COMMAND = re.compile(r"\\(?:(?:re)?new|provide)command|\\DeclareRobustCommand")
_CONDITIONAL = re.compile(r"\\if(?!f\Z)[A-Za-z]*")
_PROGRAMMING = re.compile(r"@|\\(?:expandafter|csname|futurelet|catcode|ifx|ifnum|ifthenelse)\b")
_STRUCTURE = {
    *(
        f"\\{name}"
        for names in (commands.HEADINGS, commands.CITATIONS, commands.FRONT_MATTER, commands.BREAKS)
        for name in names
    ),
    *r"\maketitle \footnote \thanks \caption \keywords \label \ref \url \href \emph \item".split(),
    *(
        f"\\{side}{{{name}}}"
        for side in ("begin", "end")
        for name in (*commands.TITLED_ENVIRONMENTS, *commands.NOT_PROSE, "thebibliography")
    ),
}
"""A paper may restyle these, but their meaning stays."""
_MOST_EXPANSIONS = 100_000  # past this, a macro probably calls itself
_EXPANSIONS_FOR_A_FILE = 200  # since a file is much slower to open than a macro
ADVICE = "give nutgraf the paper's PDF"
_TOKENS_SHOWN = 20  # in an error, to find the place by
_CHARACTERS_SHOWN = 40  # of those


class Macro(NamedTuple):
    body: list[str]
    arguments: int = 0
    default: list[str] | None = None
    """The value of the first argument, if that one is optional."""


class Expander:
    """Reads the source a token at a time, as TeX does. What a token stands for is put back in
    front of the rest, so `self.rest` is kept in reverse."""

    def __init__(self, main: Source) -> None:
        self.main = main
        self.bib_files: list[str] = []
        self.macros: dict[str, Macro | None] = {}
        """None for one that takes more of TeX than this class has. It is left in the text."""
        self.rest: list[str] = []
        self.switches = {"\\iftrue": True, "\\iffalse": False, "\\ifmmode": False}
        self.conditions: list[bool] = []
        """For each open \\if, whether its value is known."""
        self.scopes: list[dict[str, Macro | None]] = []
        """For each open group, the meanings to restore at its end."""
        self.characters = 0
        self.expansions = 0

    def expand(self, text: str) -> str:
        self._push_file(text)
        written: list[str] = []
        while self.rest and written[-1:] != ["\\end{document}"]:
            token = self.rest.pop()
            if token[0] == "\\":
                token = "".join(token.split()) if token[-1] == "}" else token
                if self._obeyed(token):
                    continue
            elif token[0].isalpha() and written and _WORD.fullmatch(written[-1]):
                written.append(" ")
            self._track(token)
            written.append(token)
        return "".join(written)

    def _track(self, token: str) -> None:
        if token == "{" or token.startswith("\\begin{"):
            self.scopes.append({})
        elif (token == "}" or token.startswith("\\end{")) and self.scopes:
            self.macros |= self.scopes.pop()
        elif token in ("$", "$$", "\\(", "\\)", "\\[", "\\]"):
            self.switches["\\ifmmode"] = not self.switches["\\ifmmode"]

    def _obeyed(self, token: str) -> bool:
        if macro := self.macros.get(token):
            self._call(token, macro)
        elif _NEW_COMMAND.fullmatch(token):
            self._take("*")
            name = "".join(self._argument()).strip()
            macro = self._definition()
            if token != "\\providecommand" or name not in self.macros:
                self._define(name, macro)
        elif token in ("\\newenvironment", "\\renewenvironment"):
            self._take("*")
            name = "".join(self._argument())
            self._define(f"\\begin{{{name}}}", self._definition())
            self._define(f"\\end{{{name}}}", Macro(self._argument()))
        elif token in ("\\def", "\\gdef", "\\edef", "\\xdef"):
            self._plain_definition(everywhere=token[1] in "gx")
        elif token == "\\let":
            name = "".join(self._argument())
            self._take("=")
            other = self._argument()
            # The old meaning is often kept under a new name, to be used in a new definition.
            self._define(name, self.macros.get("".join(other), Macro(other)))
        elif token in ("\\input", "\\include", "\\subfile"):
            self._input(apart=token != "\\input")
        elif token == "\\endinput":
            while self.rest and self.rest.pop() != "\\endoffile":
                pass
        elif token in ("\\bibliography", "\\addbibresource"):
            self._optional()
            self.bib_files += [name.strip() for name in "".join(self._argument()).split(",")]
        elif token == "\\usepackage":
            self._optional()
            for name in "".join(self._argument()).split(","):
                self._load_package(name.strip())
        else:
            return token == "\\endoffile" or self._switched(token)
        return True

    def _switched(self, token: str) -> bool:
        """Obey \\iffalse and the switches made by \\newif. Other conditions stay in the text."""
        setting = re.fullmatch(r"\\(\w+)(true|false)", token)
        if token == "\\newif":
            self.switches["".join(self._argument())] = False
        elif token in self.switches:
            if self.switches[token] or self._skip_branch() == "\\else":
                self.conditions.append(True)
            self._skip_space()
        elif setting and f"\\if{setting[1]}" in self.switches:
            self.switches[f"\\if{setting[1]}"] = setting[2] == "true"
        elif token in ("\\else", "\\fi") and self.conditions[-1:] == [True]:
            self.conditions.pop()
            if token == "\\else":
                self._skip_branch()
            self._skip_space()
        else:
            if self._opens_condition(token):
                self.conditions.append(False)
            elif token == "\\fi":
                del self.conditions[-1:]
            return False
        return True

    def _opens_condition(self, token: str) -> bool:
        """\\ifthenelse and its like take their branches in braces, and have no \\fi."""
        braced = "".join(self.rest[-2:][::-1]).lstrip().startswith("{")
        return token in self.switches or (not braced and bool(_CONDITIONAL.fullmatch(token)))

    def _skip_branch(self) -> str:
        depth = 0
        while self.rest:
            token = self.rest.pop()
            if depth == 0 and token in ("\\else", "\\fi"):
                return token
            if self._opens_condition(token):
                depth += 1
            if token == "\\fi":
                depth -= 1
        raise InputError(f"an \\if has no \\fi; {ADVICE}")

    def _definition(self) -> Macro:
        count = "".join(self._optional() or "").strip()
        default = self._optional()
        return Macro(self._argument(), int(count) if re.fullmatch("[1-9]", count) else 0, default)

    def _plain_definition(self, everywhere: bool) -> None:
        name = "".join(self._argument())
        pattern = ""
        self._skip_space()
        while self.rest and self.rest[-1] != "{":
            pattern += self.rest.pop()
        macro = Macro(self._argument(), pattern.count("#"))
        if not pattern.startswith("@"):  # which is part of the name, in a package's own macros
            self._define(name, macro if re.fullmatch(r"(?:#\d)*", pattern) else None, everywhere)

    def _define(self, name: str, macro: Macro | None, everywhere: bool = False) -> None:
        if name in _STRUCTURE or not name.startswith("\\"):
            return
        if self.scopes and not everywhere:
            self.scopes[-1].setdefault(name, self.macros.get(name))
        simple = macro and not _PROGRAMMING.search("".join(macro.body)) and name not in macro.body
        self.macros[name] = macro if simple and all(self.conditions) else None

    def _call(self, name: str, macro: Macro) -> None:
        self.expansions += 1
        if self.expansions > _MOST_EXPANSIONS:
            raise InputError(f"the macro {name} does not end, or is used too often; {ADVICE}")
        values = []
        if macro.default is not None:
            given = self._optional()
            values.append(macro.default if given is None else given)
        values += [self._argument() for _ in range(macro.arguments - len(values))]
        keeps_space = "\\xspace" in macro.body or "\\onedot" in macro.body
        if not macro.arguments and _WORD.fullmatch(name) and not keeps_space:
            self._skip_space()
        known = {f"#{number}": value for number, value in enumerate(values, 1)} | {"##": ["#"]}
        body = [piece for token in macro.body for piece in known.get(token, [token])]
        # An empty group keeps a command at the body's end from eating the space that follows.
        spaced = body and _WORD.fullmatch(body[-1]) and self.rest and self.rest[-1].isspace()
        if spaced and not self.macros.get(body[-1]):
            body += ["{", "}"]
        self._push(body)

    def _input(self, apart: bool) -> None:
        self._skip_space()
        braced = self.rest[-1:] == ["{"] or not self.rest
        name = ("".join(self._argument()) if braced else self.rest.pop()).strip(' "')
        file = beside(self.main, f"{name}.tex") or beside(self.main, name)
        if file is None:
            warn(
                f"{self.main.name}: left out \\input{{{name}}}, which is not in the paper's folder"
            )
            self._push(["\n\n"])
            return
        self.expansions += _EXPANSIONS_FOR_A_FILE
        if self.expansions > _MOST_EXPANSIONS:
            raise InputError(f"{name} includes itself, or too many files are included")
        text = file.text() if file.data else ""
        if inner := re.search(r"(?ms)^\\begin\{document\}(.*)^\\end\{document\}", text):
            text = inner[1]  # a part that can also be typeset alone
        self._push_file(f"\n\n{text}\n\n" if apart else text.removesuffix("\n").removesuffix("\r"))

    def _load_package(self, name: str) -> None:
        """Take the macros of a package in the paper's folder, as far as it can be followed."""
        if file := beside(self.main, f"{name}.sty"):
            # Without a folder it cannot load others, so packages cannot load each other in a ring.
            package = Expander(Source(PurePath(file.name).name, file.data))
            with suppress(InputError):
                package.expand(re.sub(r"\\input\b", "", file.text()))
            self.macros |= package.macros

    def _push_file(self, text: str) -> None:
        self._check_length(len(text))
        text = re.sub(r"\\if ?0(?!\d)", r"\\iffalse ", without_comments(text))
        self._push([*_TOKEN.findall(text), "\\endoffile"])

    def _push(self, tokens: list[str]) -> None:
        length = sum(map(len, tokens))
        self._check_length(length)
        self.characters += length
        self.rest += reversed(tokens)

    def _check_length(self, more: int) -> None:
        if self.characters + more > LONGEST:
            raise InputError(f"longer than the limit of {LONGEST:,} characters of LaTeX")

    def _skip_space(self) -> None:
        if self.rest and self.rest[-1].isspace() and self.rest[-1].count("\n") < 2:
            self.rest.pop()

    def _take(self, token: str) -> bool:
        """Whether this token comes next, perhaps after a space. If so, it is used up."""
        count = 2 if self.rest and self.rest[-1].isspace() else 1
        if self.rest[-count:][:1] != [token]:
            return False
        del self.rest[-count:]
        return True

    def _optional(self) -> list[str] | None:
        return self._until("]") if self._take("[") else None

    def _argument(self) -> list[str]:
        if self._take("{"):
            return self._until("}")
        self._skip_space()
        token = self.rest.pop() if self.rest else " "
        if token[0] in "\\#" or len(token) == 1:
            return [token]
        self.rest.append(token[1:])
        return [token[0]]

    def _until(self, closing: str) -> list[str]:
        tokens: list[str] = []
        depth = 0
        while self.rest:
            token = self.rest.pop()
            if token == closing and depth == 0:
                return tokens
            if token == "{":
                depth += 1
            elif token == "}":
                depth -= 1
            tokens.append(token)
        opening = " ".join("".join(tokens[:_TOKENS_SHOWN]).split())
        raise InputError(f"no {closing} closes '{opening[:_CHARACTERS_SHOWN]}'")
