"""Results as files: a table of points, the model, and a script that fits it again."""

from svm_core.export.model_file import model_file
from svm_core.export.points import NamedPoints
from svm_core.export.script import script
from svm_core.export.table import table

__all__ = ["NamedPoints", "model_file", "script", "table"]
