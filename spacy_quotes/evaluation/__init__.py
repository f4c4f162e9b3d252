"""Scores, benchmarks and the study of the two papers."""
