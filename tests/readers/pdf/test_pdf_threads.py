"""PDFium is not thread-safe. The test runs in a process of its own, as a failure is a crash."""

import subprocess
import sys

from support import FLOOD
from support.writers import pdf

READ_IN_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import nutgraf

def text_of(path):
    try:
        return nutgraf.read(path)[0].text
    except nutgraf.InputError as error:
        return str(error)

paths = sys.argv[1:]
alone = list(map(text_of, paths))
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(8) as pool:
    assert list(pool.map(text_of, paths * 100)) == alone * 100
"""


def test_pdfs_can_be_read_from_several_threads(save):
    content = pdf(*[[(72, 700 - 20 * number, 10, line)] for number, line in enumerate(FLOOD)])
    paths = [save("whole.pdf", content), save("cut.pdf", content[:300])]
    done = subprocess.run([sys.executable, "-c", READ_IN_THREADS, *paths], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
