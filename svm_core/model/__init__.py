"""A trained model, its machines, its scaling and its advice."""

from svm_core.model.machine import Checkpoint, Machine
from svm_core.model.trained import Decide, Model, Overlap, Status, StopReason

__all__ = ["Checkpoint", "Decide", "Machine", "Model", "Overlap", "Status", "StopReason"]
