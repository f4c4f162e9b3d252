"""The role and organization that a text gives each person, as two learned choices."""
