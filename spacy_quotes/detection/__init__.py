"""Finds the quotes, and links each to its cue and source."""
