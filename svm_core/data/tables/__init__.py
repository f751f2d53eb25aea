"""Reading a user's table: bytes → rows of text → header and data → typed columns.

Each stage only proposes. The table records what was judged, and `Edits` overrules any of it.
"""

from svm_core.data.tables.options import Edits, ReadOptions
from svm_core.data.tables.reader import read_table
from svm_core.data.tables.table import Column, Table

__all__ = ["Column", "Edits", "ReadOptions", "Table", "read_table"]
