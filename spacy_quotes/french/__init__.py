"""French words and rules: the mentions of a parsed text, and what each shows of its referent."""
