"""Interchangeable resolvers, which gather mentions into chains."""
