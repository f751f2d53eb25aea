"""Builds the static edition. docs/static-edition.md says how it works."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
