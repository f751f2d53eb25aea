"""Lessons: their file format, their figures, and the judging of answers against the solver."""
