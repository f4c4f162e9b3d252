"""A multi-pass sieve in the style of Lee et al. (2011): the surest links are made first."""
