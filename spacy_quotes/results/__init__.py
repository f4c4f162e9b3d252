"""Results, and their storage on the Doc. Every stage uses this package, and it uses none."""
