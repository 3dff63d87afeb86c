"""Paths, folders and globs as tables. Each format is read by a library, and streams."""
