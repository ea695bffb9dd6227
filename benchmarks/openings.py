"""The share of summary sentences that open with a pronoun or a connective.

It has its own list, apart from the filter's. Usage: openings.py SUMMARIES...
"""

import re
import sys

from nutgraf.readers.datasets.summary_files import read_summaries

DANGLING = re.compile(
    r"""\W*(?:he|she|it|they|his|her|its|their|this|that|these|those|such|but|and|or|so|yet|also
    |however|meanwhile|moreover|furthermore|instead|still|then|thus|therefore|nevertheless)\b""",
    re.IGNORECASE | re.VERBOSE,
)

for path in sys.argv[1:]:
    for system, texts in read_summaries(path, None).items():
        lines = [line for text in texts.values() for line in text.splitlines() if line.strip()]
        count = sum(bool(DANGLING.match(line)) for line in lines)
        print(f"{system}: {count} of {len(lines)} ({count / len(lines):.1%})")
