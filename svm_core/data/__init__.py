"""Data to train on: generated sets, bundled real sets and users' own tables."""

from svm_core.data.datasets import Dataset, DatasetOptions, catalogue, generate

__all__ = ["Dataset", "DatasetOptions", "catalogue", "generate"]
