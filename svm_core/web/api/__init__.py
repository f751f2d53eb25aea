"""Declaring, parsing, dispatching and documenting a route."""
