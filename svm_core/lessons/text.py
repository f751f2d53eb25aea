"""A lesson's expressions (Jinja) and its text (Markdown with LaTeX and << live numbers >>)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import numpy as np
from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, meta
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svm_core.errors import InputError

LookUp = Callable[[str], Any]

MINUS = "−"


def number(value: float) -> str:
    """Three significant digits, or all of a whole part; rounding dust reads as 0."""
    if np.isinf(value):
        return "∞"
    rounded = round(float(value), 7) + 0.0
    digits = max(3, len(str(abs(int(rounded)))))
    text = np.format_float_positional(rounded, digits, fractional=False, trim="-")
    return text.replace("-", MINUS)


def _show(value: Any) -> str:
    if isinstance(value, str | Undefined):
        return str(value)
    return f"({', '.join(map(number, value))})" if np.ndim(value) else number(value)


def _bracket(value: float) -> str:
    text = number(value)
    return f"({text})" if text.startswith(MINUS) else text


class _Expressions(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # An array's methods can write files, and a lesson may come from a stranger.
        plain = not isinstance(obj, np.ndarray | np.generic)
        return plain and super().is_safe_attribute(obj, attr, value)


# LaTeX needs the braces that Jinja would use by default.
_JINJA = _Expressions("<%", "%>", "<<", ">>", "<#", "#>", undefined=StrictUndefined, finalize=_show)
_JINJA.filters |= {"percent": lambda share: f"{number(100 * share)}%", "bracket": _bracket}

_LATEX = LatexToMathML(fancy_error=False)
_MARKDOWN = MarkdownIt("js-default").use(
    dollarmath_plugin,
    allow_labels=False,
    renderer=lambda latex, options: _LATEX.convert_with_local_state(
        latex, displaystyle=options["display_mode"]
    ),
)


@contextmanager
def _quoting_bad_syntax() -> Iterator[None]:
    try:
        yield
    except TemplateSyntaxError as fault:
        line = (fault.source or "").splitlines()[fault.lineno - 1 : fault.lineno]
        raise ValueError(f"{fault.message} in “{''.join(line).strip()}”") from fault


@lru_cache(maxsize=2048)
def names_in_text(source: str) -> frozenset[str]:
    with _quoting_bad_syntax():
        return frozenset(meta.find_undeclared_variables(_JINJA.parse(source)))


def names_in_expression(source: str) -> frozenset[str]:
    return names_in_text(f"<< {source} >>")


_template = lru_cache(maxsize=2048)(_JINJA.from_string)
_expression = lru_cache(maxsize=2048)(partial(_JINJA.compile_expression, undefined_to_none=False))


def _values(names: frozenset[str], look_up: LookUp) -> dict[str, Any]:
    """Only the names in use, as some cost a fit. One that is missing raises only if it is read."""
    values = {}
    for name in names:
        try:
            values[name] = look_up(name)
        except InputError as error:
            values[name] = StrictUndefined(error.message, exc=InputError)  # type: ignore[arg-type]
    return values


def render(source: str, look_up: LookUp) -> str:
    """HTML with MathML."""
    return str(_MARKDOWN.render(_template(source).render(_values(names_in_text(source), look_up))))


def evaluate(expression: str, look_up: LookUp) -> Any:
    return _expression(expression)(_values(names_in_expression(expression), look_up))
