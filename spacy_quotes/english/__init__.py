"""English words and rules. Another language would be another folder."""
