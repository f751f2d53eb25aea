/** Compiles a folder's Python to bytecode, which only the browser's own Python can write. */

import { loadPyodide } from "pyodide";

// It is smaller without column numbers and docstrings, and without dates it is the same each time.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", process.argv[2]);
const compiled = pyodide.runPython(`
from compileall import compile_dir
from py_compile import PycInvalidationMode as Mode
compile_dir("/sources", ddir="", quiet=1, legacy=True, optimize=2, invalidation_mode=Mode.UNCHECKED_HASH)
`);
process.exit(compiled ? 0 : 1);
