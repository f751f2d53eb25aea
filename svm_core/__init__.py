"""Support vector machines whose every reported number is certified."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svm_core.estimators import SVC, SVR, NuSVC, NuSVR, OneClassSVM
    from svm_core.notebook import show

__all__ = ["SVC", "SVR", "NuSVC", "NuSVR", "OneClassSVM", "show"]


def __getattr__(name: str) -> Any:
    # The estimators bring in scikit-learn and `show` brings in Flask, so both load on demand.
    if name in __all__:
        return getattr(
            import_module(".notebook" if name == "show" else ".estimators", __name__), name
        )
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
