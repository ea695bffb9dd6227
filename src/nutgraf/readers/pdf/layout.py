"""The lines of a PDF as headings and paragraphs, without what interrupts them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from nutgraf.readers.notation import scripts
from nutgraf.readers.outline import Block
from nutgraf.readers.pdf.lines import Line
from nutgraf.readers.pdf.words import SOFT_HYPHEN
from nutgraf.text import sections
from nutgraf.text.sentences import is_terminated

_CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)?|Table|TABLE|Algorithm|Şekil|Tablo) ?[\dIVX]+ ?[:.|](?: |\Z)"
)
_ITEM = re.compile(r"[•▪◦·]|\[\d+\]\s|\d{1,3}\.\s+[A-Z]")
_PAGE_NUMBER = re.compile(r"\W*(?:page |sayfa )?\d{1,5}(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_RUN_IN_THANKS = re.compile(r"Acknowledge?ments?[.:]?\s(?=[A-Z]\w* [a-z])")
_CANNOT_END = re.compile(rf"(?:\S[–{SOFT_HYPHEN}-]| (?:an?|and|by|for|from|in|of|the|to|with))\Z")
_OPENS_A_SENTENCE = re.compile(
    r" (?:We|Our|The|This|These|An?|In|To|For|As|It|There|Following|Given|Since|When|While) [\w(]"
)
_GAP_AFTER_A_HEADING = 0.8  # in ems; LaTeX leaves one, and a space is about a third
_LONGEST_HEADING = 12  # words
_EDGE_LINES = 2  # at the top of a page and at its foot, which may be running heads
_TITLE_WITHIN = 40  # lines
_LONGEST_TITLE = 8  # lines
_TITLE_STEP = 2  # in ems, from one of its lines to the next
_WIDEST_TITLE_STEP = 3  # where the words show that it goes on, as in a double-spaced manuscript
_SMALLEST_SUBTITLE = 0.8  # as a share of the title's size
_TITLE_GOES_ON = re.compile(r"(?:[:,–—-]|\b(?:an?|and|by|for|from|in|of|on|the|to|with))\Z", re.I)
_FRONT_MATTER_WITHIN = 80  # lines
_EDGE_BAND = 8  # points, within which a running head keeps its place
_NEAR_ABOVE = 2.5  # in ems, from a paragraph's last line to the one before
_USUAL_PITCH = 12.0  # points between lines, where no two lines show it
_TITLE_SIZE = 1.1  # times the body's size, at least
_SAME_SIZE = 0.03  # the share by which a title's lines may differ
_LONGEST_ADDRESS = 7  # words in a line; more are prose
_FEW_LINES = 3  # of prose in the front matter; more are an abstract with no heading
_LARGER = 1.07  # times the body's size, to stand out
_SMALLEST_HEADING = 0.95  # times the body's size
_WIDEST_PLAIN_HEADING = 0.95  # of the column; a wider numbered line is a list's item
_EXTRA_SPACE = 1.25  # times the usual step between lines
_FULL_LINE = 0.72  # of the column, which ragged text reaches too
_CAPTION_LABEL = 12  # characters, as in "Figure 10:"
_SMALL_PRINT = 0.93  # times the body's size
_JUSTIFIED_FROM = 0.97  # of the column; a line of prose fills it exactly
_JUSTIFIED_TO = 1.01  # it may overhang a little
_PARAGRAPH_INDENT = 0.5  # in ems, at least
_LINES_AROUND = 6  # an entry's line, which show where its margin is
_HANGING_INDENT = 0.4  # in ems, at least
_SAME_COLUMN = 4  # in ems, between the left ends of two lines


def without_running_heads(lines: list[Line]) -> list[Line]:
    """Drop page numbers, and lines at the top or foot that recur there on other pages."""
    pages = [list(page) for _, page in groupby(lines, lambda line: line.page)]
    edges: dict[tuple[str, int], list[Line]] = defaultdict(list)
    dropped = set()
    for page in pages:
        page.sort(key=lambda line: line.baseline)
        for line in page[:_EDGE_LINES] + page[_EDGE_LINES:][-_EDGE_LINES:]:
            wording = re.sub(r"\d+", "", line.text).strip()
            height = round(line.baseline / _EDGE_BAND)
            edges[wording, height].append(line)
            if _PAGE_NUMBER.fullmatch(line.text) and not _ends_a_paragraph(line, page):
                dropped.add(line)
    for found in edges.values():
        if len({line.page for line in found}) >= max(2, min(4, len(pages) // 3)):
            dropped.update(found)
    return [line for line in lines if line not in dropped]


def _ends_a_paragraph(line: Line, page: list[Line]) -> bool:
    """A last line may be no more than "2019."."""
    return line.text.endswith(".") and any(
        0 < other.baseline - line.baseline < _NEAR_ABOVE * line.size for other in page
    )


class Layout:
    """A paragraph's text keeps its line breaks, for the reader to rejoin."""

    def __init__(self, lines: list[Line]) -> None:
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self.body_size = sizes.most_common(1)[0][0]
        body = [line for line in lines if line.size == self.body_size]
        widths = sorted(line.width for line in body)
        self._width = widths[len(widths) * 3 // 4]
        steps = [a.baseline - b.baseline for a, b in pairwise(body)]
        self._pitch = median([step for step in steps if step > 1] or [_USUAL_PITCH])
        self._body_is_bold = sum(line.bold for line in body) > len(body) / 2

        self._is_paper = any(sections.is_bibliography(line.text) for line in lines)

        title = self._title_lines(lines)
        self.title = "\n".join(line.text for line in title)
        self._lines = [line for line in lines if line not in title]
        self.notes: list[Line] = []
        """The small print that `blocks` left out."""
        self.asides: list[Line] = []
        """And the captions, tables, formulas and labels."""

    def joined(self, lines: list[Line]) -> list[str]:
        """Lines that were left out, as paragraphs."""
        texts: list[list[str]] = []
        for before, line in zip([None, *lines], lines, strict=False):
            if before is None or self._is_apart(before, line) or scripts.WRAPPED.match(line.text):
                texts.append([])
            texts[-1].append(line.text)
        return list(map("\n".join, texts))

    def _title_lines(self, lines: list[Line]) -> list[Line]:
        """The largest at the top of the first page, as long as they stand together."""
        top = [line for line in lines[:_TITLE_WITHIN] if line.page == lines[0].page]
        may_open = [line for line in top if len(line.text) > 3]
        largest = max((line.size for line in may_open), default=0)
        if largest <= _TITLE_SIZE * self.body_size:
            return []
        openings = (line for line in may_open if line.size == largest)
        title = [line for line in openings if not sections.is_usual(line.text)][:1]
        for line in top:
            if 0 < len(title) < _LONGEST_TITLE and self._continues_title(title[-1], line):
                title.append(line)
        return title

    def _continues_title(self, last: Line, line: Line) -> bool:
        step = (last.baseline - line.baseline) / last.size
        is_unfinished = line.text[:1].islower() or bool(_TITLE_GOES_ON.search(last.text))
        if line is last or not 0 <= step <= (_WIDEST_TITLE_STEP if is_unfinished else _TITLE_STEP):
            return False
        if sections.is_usual(line.text) and not is_unfinished:
            return False
        # A subtitle may be smaller, but it is larger than the names of the authors.
        is_subtitle = is_unfinished and line.size >= _SMALLEST_SUBTITLE * last.size
        return abs(line.size - last.size) < _SAME_SIZE * last.size or is_subtitle

    def _end_of_front_matter(self) -> int:
        for index, line in enumerate(self._lines[:_FRONT_MATTER_WITHIN]):
            if sections.is_usual(line.text) or sections.RUN_IN_ABSTRACT.match(line.text):
                return index
        return 0

    def blocks(self) -> list[Block]:
        start = self._end_of_front_matter()
        front = self._lines[:start]
        wordy = [line for line in front if len(line.text.split()) > _LONGEST_ADDRESS]
        lines_of_prose = sum(map(self._is_full, wordy))
        if lines_of_prose > _FEW_LINES:
            blocks = self._paragraphs(front, keep_small=True)
        else:  # authors and addresses
            blocks = [Block(cell) for line in front for cell in self._cells(line)]
        for heading, lines in self._sections(self._lines[start:]):
            if heading:
                blocks.append(Block(heading, sections.level_of(heading)))
            if sections.is_bibliography(heading):
                blocks += self._entries(lines)
            else:
                blocks += self._paragraphs(lines, keep_small=heading.lower() == "abstract")
        return blocks

    def _cells(self, line: Line) -> Sequence[str]:
        is_prose = self._is_full(line) and line.text.split()[-1].islower()
        return line.text.split("\t") if is_prose or not line.pieces else line.pieces

    def _sections(self, lines: list[Line]) -> list[tuple[str, list[Line]]]:
        found: list[tuple[str, list[Line]]] = [("", [])]
        for before, line in zip([None, *lines], lines, strict=False):
            title, body = found[-1]
            if run_in := sections.RUN_IN_ABSTRACT.match(line.text):
                line.text = line.text[run_in.end() :]
                found.append(("Abstract", [line]))
            elif thanks := _RUN_IN_THANKS.match(line.text):
                line.text = line.text[thanks.end() :]
                found.append(("Acknowledgements", [line]))
            elif before and title and not body and self._continues_heading(before, line):
                found[-1] = (f"{title}\n{line.text}", body)
            elif self._is_heading(before, line, sections.is_bibliography(title)):
                found.append((line.text.replace("\t", " "), []))
            else:
                body.append(line)
        return found

    def _stands_out(self, line: Line) -> bool:
        return line.size > _LARGER * self.body_size or (line.bold and not self._body_is_bold)

    def _continues_heading(self, before: Line, line: Line) -> bool:
        alike = (before.size, before.bold) == (line.size, line.bold) and self._stands_out(line)
        return (
            alike and not self._is_apart(before, line) and not sections.NUMBERING.match(line.text)
        )

    def _is_heading(self, before: Line | None, line: Line, in_bibliography: bool) -> bool:
        text = line.text.replace("\t", " ", 1)
        apart = before is None or self._is_apart(before, line)
        if "\t" in text or len(text.split()) > _LONGEST_HEADING or _CAPTION.match(text):
            return False
        if sections.is_usual(text) and not text.endswith("."):
            return apart or self._stands_out(line)
        if line.size < _SMALLEST_HEADING * self.body_size or not apart:
            return False
        if sections.is_numbered_heading(text) and not in_bibliography:
            return self._stands_out(line) or line.width < _WIDEST_PLAIN_HEADING * self._width
        large = line.size > _LARGER * self.body_size
        return large and text[0].isupper() and len(text) > 3 and not is_terminated(text)

    def _is_apart(self, before: Line, line: Line) -> bool:
        """Whether extra space, or a new column or page, comes between two lines."""
        step = before.baseline - line.baseline
        pitch = self._pitch * max(1, line.size / max(self.body_size, 2))
        return before.page != line.page or not 0 < step < _EXTRA_SPACE * pitch

    def _is_full(self, line: Line) -> bool:
        return line.width > _FULL_LINE * self._width

    def _is_justified(self, line: Line) -> bool:
        return _JUSTIFIED_FROM < line.width / self._width < _JUSTIFIED_TO

    def _paragraphs(self, lines: list[Line], *, keep_small: bool) -> list[Block]:
        paragraphs: list[list[Line]] = []
        bare_lines: list[Line] = []
        in_caption = False
        table_rows = 0
        rows = self._table_rows(lines)
        for before, line, is_row in zip([None, *lines], lines, rows, strict=False):
            apart = before is None or self._is_apart(before, line)
            runs_on = before is not None and not apart and self._is_full(before)
            after_table = before is not None and "\t" in before.text
            may_open_caption = not runs_on or after_table or ":" in line.text[:_CAPTION_LABEL]
            if may_open_caption and _CAPTION.match(line.text):
                in_caption = True
            elif not runs_on:
                in_caption = False
            small = line.size < _SMALL_PRINT * self.body_size and not keep_small
            # Once in a table, even a row with narrow gaps belongs to it.
            if apart or in_caption:
                table_rows = 0
            if is_row:
                table_rows += 1
            in_table = table_rows > 1 and not self._is_justified(line)
            if in_caption or in_table or is_row:
                self.asides.append(line)
                continue
            if small:
                self.notes.append(line)
                continue
            last = paragraphs[-1][-1] if paragraphs else None
            # A sentence cut off in a full line goes on after the table, footnote or page break.
            unfinished = last and self._is_full(last) and not self._ends_sentence(last)
            follows = last is before and not apart
            if not (follows or self._is_full(line) or self._ends_sentence(line)):
                bare_lines.append(line)  # a label in a figure, a displayed formula, a bare item
            elif (
                last
                and not _ITEM.match(line.text)
                and (unfinished or (follows and self._joins(last, line)))
            ):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        prose = [block for paragraph in paragraphs for block in self._as_blocks(paragraph)]
        if len(paragraphs) < 2:
            # Where bare lines are most of the text, as on a slide, they are what there is to read.
            return prose + [Block(line.text) for line in bare_lines]
        self.asides += bare_lines
        return prose

    def _as_blocks(self, paragraph: list[Line]) -> list[Block]:
        """A heading that starts a paragraph is set apart from its first sentence."""
        text = "\n".join(line.text for line in paragraph)
        heading = self._run_in_heading(paragraph[0])
        if not heading:
            return [Block(text)]
        return [Block(heading), Block(text.removeprefix(heading).lstrip())]

    def _run_in_heading(self, line: Line) -> str:
        """Bold words before a whole sentence, or ''. With a full stop they are apart already."""
        heading = line.bold_opening
        if not heading[:1].isupper() or is_terminated(heading) or not line.text.startswith(heading):
            return ""
        rest = line.text.removeprefix(heading)
        if heading.endswith(":"):  # outside a paper it may be a speaker, or a field of a form
            is_heading = self._is_paper and rest.lstrip()[:1].isupper()
        else:
            is_set_off = line.gap_after_bold > _GAP_AFTER_A_HEADING * line.size
            is_heading = bool(_OPENS_A_SENTENCE.match(rest)) or (is_set_off and rest[1:2].isupper())
        return heading if is_heading and len(heading.split()) <= _LONGEST_HEADING else ""

    def _table_rows(self, lines: list[Line]) -> list[bool]:
        """One loosely set line, or one full of numbers, in mid-paragraph is prose. To drop it
        would splice a sentence that nobody wrote."""
        rows = list(map(_is_table_row, lines))
        for index in range(1, len(lines) - 1):
            before, line, after = lines[index - 1 : index + 2]
            lone = rows[index] and not (rows[index - 1] or rows[index + 1])
            flush = abs(before.right - line.right) < line.size and self._is_full(before)
            if lone and flush and not (self._is_apart(before, line) or self._is_apart(line, after)):
                rows[index] = False
        for index, (before, line) in enumerate(pairwise(lines), start=1):
            if rows[index] and not rows[index - 1] and "\t" not in line.text:
                unfinished = self._is_full(before) and not self._ends_sentence(before)
                ends = unfinished and self._ends_sentence(line)  # "in 2019 and 2020."
                rows[index] = not ends or self._is_apart(before, line)
        return rows

    def _joins(self, last: Line, line: Line) -> bool:
        if not self._ends_sentence(last):
            return line.text[0].islower() or bool(_CANNOT_END.search(last.text))
        if self._run_in_heading(line):
            return False
        return self._is_full(last) and line.left < last.left + _PARAGRAPH_INDENT * line.size

    def _ends_sentence(self, line: Line) -> bool:
        text = scripts.WRAPPED.sub("", line.text)
        return is_terminated(text) and not text.endswith((" al.", "e.g.", "i.e."))

    def _entries(self, lines: list[Line]) -> list[Block]:
        """A bibliography: an entry starts at the margin of a hanging indent, or after a gap."""
        entries: list[list[str]] = []
        for index, line in enumerate(lines):
            before = lines[index - 1]
            nearby = [
                other.left - line.left
                for other in lines[max(0, index - _LINES_AROUND) : index + _LINES_AROUND + 1]
                if other.page == line.page
                and abs(other.left - line.left) < _SAME_COLUMN * line.size
            ]
            if any(abs(shift) > _HANGING_INDENT * line.size for shift in nearby):
                starts = min(nearby) > -_HANGING_INDENT * line.size
            else:
                starts = self._is_apart(before, line) or not self._is_full(before)
            if starts or not entries or _ITEM.match(line.text):
                entries.append([])
            entries[-1].append(line.text)
        return [Block("\n".join(entry)) for entry in entries]


def _is_table_row(line: Line) -> bool:
    words = line.text.split()
    figures = sum(bool(re.fullmatch(r"[\d.%±+−–-]*\d[\d.%±]*", word)) for word in words)
    gaps = line.text.count("\t")
    if _ITEM.match(line.text):
        gaps -= 1  # the one after its bullet
    return gaps > 0 or (figures > 1 and figures >= len(words) / 2)
