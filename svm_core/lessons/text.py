"""A lesson's expressions (Jinja) and its text (Markdown with LaTeX and << live numbers >>)."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from html import unescape
from typing import Any, TypeVar

import numpy as np
from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, UndefinedError, meta
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svm_core.errors import InputError

T = TypeVar("T")
LookUp = Callable[[str], Any]

MINUS = "−"
_FORMULA = re.compile(r'class="math \w+">([^<]*)<')
# Browsers would start a line with the full stop that follows a formula.
_FORMULA_AND_STOP = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>[.,;:?)]+')


def number(value: float) -> str:
    """Three significant digits, or all of a whole part; rounding dust reads as 0."""
    if np.isinf(value):
        return "∞"
    # The nudge rounds a half upwards, as the page does.
    rounded = round(float(value), 7) * (1 + 1e-12) + 0.0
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

_MARKDOWN = MarkdownIt("js-default").use(dollarmath_plugin, allow_labels=False)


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


def _run(compiled: Callable[[dict[str, Any]], T], names: frozenset[str], look_up: LookUp) -> T:
    """Looks up only the names in use, as some cost a fit.

    A fact that the scene lacks is an error only if it is read, so that an `if` can guard it.
    """
    values, lacking = {}, []
    for name in sorted(names):
        try:
            values[name] = look_up(name)
        except InputError as error:
            lacking.append(error)
    try:
        return compiled(values)
    except (UndefinedError, TypeError):
        if lacking:
            raise lacking[0] from None
        raise


def render(source: str, look_up: LookUp) -> str:
    """HTML. Each formula is LaTeX in an element of class "math", for the page to typeset."""
    markdown = _run(_template(source).render, names_in_text(source), look_up)
    return _FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', _MARKDOWN.render(markdown))


def formulas_in(html: str) -> list[str]:
    return [unescape(latex) for latex in _FORMULA.findall(html)]


def evaluate(expression: str, look_up: LookUp) -> float:
    """A number, or 1 for true and 0 for false."""
    compiled: Callable[[dict[str, Any]], Any] = _expression(expression)
    names = names_in_expression(expression)
    return _run(lambda values: float(compiled(values)), names, look_up)
