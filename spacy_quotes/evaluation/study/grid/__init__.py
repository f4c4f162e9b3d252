"""The experiments of O'Keefe et al. (2013): each resolver by each method by each corpus."""
