"""Gives each quote a speaker, a confidence and the evidence for it."""
