"""Links from a paper's text to the entries of its bibliography."""

import re
from collections import defaultdict

# While the text is put together, a link is its target's id between two of Unicode's noncharacters.
LINK = re.compile("\ufdd5([^\ufdd6]*)\ufdd6")
_RANGE_GAP = re.compile(r"[\[(]?\d+[\])]?\s?(?:[‐‑‒–—−-]|--)\s?[\[(]?")
_RANGE = re.compile(r"[\[(]?(\d{1,4})\s?[‐‑‒–—−-]\s?(\d{1,4})(?!\d)")
BARE_NUMBERS = re.compile(r"\d+(?:\s?[,‐‑‒–—−-]\s?\d+)*")


def linked(ids: str, text: str) -> str:
    """A citation's text, marked with the ids of its entries, which have spaces between them."""
    return f"\ufdd5{ids}\ufdd6{text}"


def resolve_links(
    sections: list[tuple[str, str, int]], ids: list[str]
) -> tuple[list[tuple[str, str, int]], dict[str, list[int]]]:
    """Take the links out of the text, and note their offsets. [3]-[7] also links 4, 5 and 6."""
    place = {name: index for index, name in enumerate(ids)}
    links: dict[str, list[int]] = defaultdict(list)
    cleaned = []
    offset = 0
    for heading, text, level in sections:
        pieces = LINK.split(text)  # text, ids, text, ids, ..., text
        for index in range(1, len(pieces), 2):
            offset += len(pieces[index - 1])
            targets = pieces[index].split()
            if index > 1 and _RANGE_GAP.fullmatch(pieces[index - 1]):
                low = place.get(pieces[index - 2].strip())
                high = place.get(pieces[index].strip())
                if low is not None and high is not None:
                    targets += ids[low:high]
            if (span := _RANGE.match(pieces[index + 1])) and targets and targets[0] in place:
                first = place[targets[0]]  # one link around "3-7" often names the first work alone
                targets += ids[first : first + max(0, int(span[2]) - int(span[1])) + 1]
            for target in dict.fromkeys(targets):
                links[target].append(offset)
        offset += len(pieces[-1]) + 2
        cleaned.append((heading, "".join(pieces[::2]), level))
    return cleaned, links
