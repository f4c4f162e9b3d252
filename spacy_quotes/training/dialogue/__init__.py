"""Trains the network of the `dialogue` method."""
