"""How large a table may be. Cells count, so a table may be long or wide but not both."""

FILE_BYTES = 16 * 2**20
CELLS = 3_000_000
ROWS = 100_000
COLUMNS = 20_000
# A spreadsheet may save all of its 2²⁰ rows as bare separators.
LINES = 1_100_000
LINE_LENGTH = 1_000_000
WORKBOOK_UNPACKED_BYTES = 100 * 2**20
WORKBOOK_MEMORY_BYTES = 400 * 2**20
