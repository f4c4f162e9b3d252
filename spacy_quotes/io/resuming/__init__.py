"""Telling which documents an output has, so that each comes once."""
