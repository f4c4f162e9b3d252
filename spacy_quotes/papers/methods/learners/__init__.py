"""The learned systems of O'Keefe et al. (2013), section 5, and how they are fitted."""
