"""Finds names, descriptions and pronouns, and works out what each shows of its referent."""
