"""Fetches the public corpora and converts them to Docs with gold labels."""
