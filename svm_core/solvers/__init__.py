"""Solvers: generators of real iterates, each a Python loop around a small compiled step."""
