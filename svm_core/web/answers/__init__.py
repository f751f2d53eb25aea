"""From a model to frames, fields and snapshots."""
