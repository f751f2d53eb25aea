"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used, with a message for the user and the field at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
