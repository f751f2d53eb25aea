"""The errors that bad input raises, and the library's warning."""


class InputError(ValueError):
    """Input that cannot be used, with a message for the user and the field at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class NotSeparableError(InputError):
    """A hard margin was asked of classes that overlap. `rows` are the points that clash."""

    def __init__(self, rows: list[int]) -> None:
        super().__init__(
            f"The classes are not separable with this kernel: rows {rows[:10]} clash. "
            "Use a finite C for a soft margin.",
            "C",
        )
        self.rows = rows

    def __reduce__(self) -> tuple[type["NotSeparableError"], tuple[list[int]]]:
        return type(self), (self.rows,)  # parallel searches pickle their errors


class AdviceWarning(UserWarning):
    """The model is the true optimum, but probably not what was wanted."""


def require_at_most(count: int, limit: int, what: str, field: str | None) -> None:
    """Refuse a count past its limit, naming both."""
    if count > limit:
        raise InputError(f"Too many {what}: {count:,}, and the limit is {limit:,}.", field)


class OutOfTimeError(Exception):
    """Ends a search at its deadline, from however deep. What it has found so far is kept."""
