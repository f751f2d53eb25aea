"""Sharing the processor and the memory between requests."""
