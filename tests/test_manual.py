"""The README and the manual run as written, and lead where they say."""

import re
from pathlib import Path

import pytest

from svm_core import SVC, SVR

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", read(page), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read("README.md")] == []


def test_every_estimator_parameter_is_described():
    names = SVC().get_params() | SVR().get_params()
    assert [name for name in names if f"`{name}`" not in read("docs/library.md")] == []
