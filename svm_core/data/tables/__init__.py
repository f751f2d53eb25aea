"""Reading a user's table: bytes → rows of text → header and body → typed columns."""

from svm_core.data.tables.reader import read_table
from svm_core.data.tables.table import Column, ReadOptions, Table

__all__ = ["Column", "ReadOptions", "Table", "read_table"]
