"""A real server, on a free port of this machine."""

import re
import subprocess
import tempfile
from contextlib import contextmanager

from support import COMMAND


@contextmanager
def serving(*arguments, port=0):
    command = [*COMMAND, "serve", "--port", str(port), *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as process:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            finally:
                process.terminate()
        log.seek(0)
        assert "Traceback" not in log.read()
