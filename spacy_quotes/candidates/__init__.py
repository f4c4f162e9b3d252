"""Turns chains into entities, and lists who may have said each quote."""
