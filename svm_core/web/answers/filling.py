"""Filling in an answer whose keys are listed only in its schema."""

from functools import cache

from pydantic import BaseModel

_MISSING = object()


def fill(schema: type[BaseModel], *sources: object, **given: object) -> dict[str, object]:
    """Each of the schema's fields: as given, or else from the first source that has it.

    The values stay NumPy arrays. Building the schema's own model would turn them into lists and
    check every number, which takes longer than training.
    """
    return {name: given[name] if name in given else _find(name, sources) for name in _names(schema)}


def _find(name: str, sources: tuple[object, ...]) -> object:
    for source in sources:
        if (value := getattr(source, name, _MISSING)) is not _MISSING:
            return value
    raise AttributeError(f"Nothing supplies the answer's {name}.")


@cache
def _names(schema: type[BaseModel]) -> tuple[str, ...]:
    return tuple(schema.model_fields)
