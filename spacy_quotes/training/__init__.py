"""Rebuilds the shipped weights and word lists."""
