"""The rule-based resolvers: naive, salience and sieve."""
