"""Moved to `svm_core.web.scheduling.job`."""

from svm_core.web.scheduling.job import Job

__all__ = ["Job"]
