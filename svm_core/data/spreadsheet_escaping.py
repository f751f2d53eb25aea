"""The apostrophe that keeps a spreadsheet from running a text cell as a formula."""

import re

# Apostrophes of the text's own are matched too, so that guarding can always be undone.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
