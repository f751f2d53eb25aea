"""Moved to `svm_core.web.config`."""

from svm_core.web.config import ServerConfig

__all__ = ["ServerConfig"]
