"""A pytest plugin that puts our estimators in the place of scikit-learn's."""

from sklearn import svm

from svm_core import estimators

for name in estimators.__all__:
    setattr(svm, name, getattr(estimators, name))


def pytest_runtest_makereport(item, call):
    if call.when == "call":
        print(f"<{'failed' if call.excinfo else 'passed'} {item.path.stem} {item.originalname}>")
