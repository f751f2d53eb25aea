import os
import subprocess
import sys

import pytest

# Prints each compiled function that warming up left for the first user to compile.
PROGRAM = """
import sys
from numba.core.dispatcher import Dispatcher
from svm_core.training import warm_up

warm_up()
for name, module in list(sys.modules.items()):
    if name.startswith("svm_core") and name != "svm_core.sparse":  # only the library uses it
        for value in vars(module).values():
            if isinstance(value, Dispatcher) and not value.signatures:
                print(name, value.__name__)
"""


@pytest.mark.slow
def test_warming_up_compiles_every_inner_loop(tmp_path):
    # From a warm cache, functions that only other compiled ones call would never be loaded.
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", PROGRAM]
    assert subprocess.check_output(command, env=environment, text=True) == ""
