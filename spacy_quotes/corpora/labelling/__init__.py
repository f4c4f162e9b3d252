"""Turns the sheets that a labeller writes into offsets, and checks them. See docs/labelling.md."""
