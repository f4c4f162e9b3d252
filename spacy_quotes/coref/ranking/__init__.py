"""The supervised resolver: a small network ranks the antecedents of each mention."""
