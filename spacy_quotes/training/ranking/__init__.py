"""Trains the network of `ranking_coref`."""
