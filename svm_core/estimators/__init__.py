"""scikit-learn estimators over our solvers."""

from svm_core.estimators.classifier import SVC
from svm_core.estimators.regressor import SVR

__all__ = ["SVC", "SVR"]
