"""Reads files as people save them. Bad input comes back as rows that describe it, not as errors."""

from early_warning.files.reader import fingerprints, read_file, read_input

__all__ = ["fingerprints", "read_file", "read_input"]
