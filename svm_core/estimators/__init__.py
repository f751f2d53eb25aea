"""scikit-learn estimators over our solvers."""

from svm_core.estimators.classifier import SVC, NuSVC
from svm_core.estimators.one_class import OneClassSVM
from svm_core.estimators.regressor import SVR, NuSVR

__all__ = ["SVC", "SVR", "NuSVC", "NuSVR", "OneClassSVM"]
