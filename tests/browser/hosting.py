"""The plainest of static hosts: `python -m http.server`, with the site under a sub-path."""

import re
import subprocess
import sys
from contextlib import contextmanager

PATH = "course/svm"


@contextmanager
def static_host(root, log=subprocess.DEVNULL):
    """Serve a folder on a free loopback port, and give its address. `log` gets each request."""
    command = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()
