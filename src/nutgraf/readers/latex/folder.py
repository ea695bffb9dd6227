"""The files that a paper's source names. None is read from outside the main file's folder."""

import re

from nutgraf.errors import InputError
from nutgraf.readers.latex.commands import VERBATIM
from nutgraf.readers.scholarly.abstracts import unix_lines
from nutgraf.readers.source import Source

LONGEST = 5_000_000
"""Characters of source, with its files and macros written out. A long thesis has a million."""
_LARGEST_FILE = 10 * LONGEST  # bytes; a shared .bib file may be far longer than the paper

_UNPARSED = re.compile(
    rf"""\\begin\s*\{{(?P<environment>(?:{"|".join(VERBATIM)})\*?)\}}
            .*?(?:\\end\s*\{{(?P=environment)\}}|(?P<open>\Z))
      | \\(?:verb\*?|lstinline(?!\[|\{{))(?P<fence>[^\w\s])(?P<code>[^\n]*?)(?P=fence)
      | \\(?P<link>url|href|path|nolinkurl|lstinline)\{{(?!\#\d)(?P<address>[^{{}}\n]*)\}}
      | (?P<escape>\\[\\%])
      | %[^\n]*(?:\n[ \t]*+(?!\n)|(?P<last>\n))?""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPES = {ord(c): f"\\{c}" for c in "%#&_${}"} | {ord(c): f"{c}{{}}" for c in "-`'"}
_ESCAPES |= {
    ord("\\"): r"\textbackslash{}",
    ord("~"): r"\textasciitilde{}",
    ord("^"): r"\textasciicircum{}",
}


def beside(main: Source, name: str) -> Source | None:
    """The file of this name in the main file's folder or below it, unless it is hidden."""
    if main.folder is None:
        return None
    try:
        folder = main.folder.resolve()
        path = (folder / name).resolve()  # which follows links, too
        if not path.is_relative_to(folder) or not path.is_file():
            return None
        if any(part.startswith(".") for part in path.relative_to(folder).parts):
            return None
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError):
        return None
    if len(data) > _LARGEST_FILE:
        raise InputError(f"{name} is larger than the limit of {_LARGEST_FILE // 10**6} MB")
    return Source(str(main.folder / name), data, main.options)


def without_comments(text: str) -> str:
    """Also without code listings, and with the special characters of \\verb and \\url escaped."""
    return _UNPARSED.sub(_replacement, unix_lines(text))


def _replacement(found: re.Match[str]) -> str:
    if found["open"] is not None:
        raise InputError(f"\\begin{{{found['environment']}}} has no \\end")
    if found["environment"]:
        return "" if found["environment"] == "comment" else "\n\n"
    if found["fence"]:
        return f"{{{found['code'].translate(_ESCAPES)}}}"
    if found["link"]:
        address = re.sub(r"\\(?=[%#&_])", "", found["address"]).translate(_ESCAPES)
        command = "href" if found["link"] == "href" else "url"
        return f"\\{command}{{{address}}}"
    # A comment takes its line's end with it, but a blank line below still ends the paragraph.
    return found["escape"] or ("\n\n" if found["last"] else "")
