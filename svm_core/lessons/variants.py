"""A step with one student's own numbers. They follow from a text, so nothing need be stored."""

import hashlib
import unicodedata

import numpy as np

from svm_core.lessons.schema import Example, RealTable, Span, Step
from svm_core.settings import Settings


def varied(step: Step, example: Example, variant: str) -> tuple[Step, Example]:
    """Case, spacing and the way that an accent is typed make no difference to `variant`."""
    plain = " ".join(unicodedata.normalize("NFKC", variant).casefold().split())
    fields, table = step.model_dump(include={"move", "given", "settings", "line"}), example.table
    for name, span in step.vary.items():
        value = _draw(span, f"{plain}\n{step.id}\n{name}")
        if name in example.names:
            fields["move"][name] = tuple(value)
        elif name in step.given:
            fields["given"][name] = value.item()
        elif name == "line":
            fields["line"] = tuple(map(tuple, np.add(step.line or 0, value).round(2).tolist()))
        elif name == "scale":
            fields["scale"] = value.item()
        elif name in Settings.model_fields:
            fields["settings"][name] = value.item()
        elif table:
            table = RealTable.model_validate(table.model_dump() | {name: value.item()})
    return step.model_copy(update=fields), example.model_copy(update={"table": table})


def _draw(span: Span, text: str) -> np.ndarray:
    """A whole number between whole ends; else hundredths, or tenths for a position.

    A hash rather than a random generator, whose stream a later NumPy might change.
    """
    low, high = np.array(span)
    parts = 10 if low.ndim else 1 if low.dtype.kind == "i" else 100
    shares = np.frombuffer(hashlib.sha256(text.encode()).digest(), ">u4")[: low.size] / 2**32
    first, last = np.round(low * parts), np.round(high * parts)
    drawn = first + np.floor(shares.reshape(low.shape) * (last - first + 1))
    return np.asarray(drawn.astype(int) if parts == 1 else drawn / parts)
