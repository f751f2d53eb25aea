"""Support vector machines whose every reported number is certified."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svm_core.estimators import SVC, SVR

__all__ = ["SVC", "SVR"]


def __getattr__(name: str) -> Any:
    # The estimators bring in scikit-learn, which takes a second that the server need not spend.
    if name in __all__:
        from svm_core import estimators

        return getattr(estimators, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
