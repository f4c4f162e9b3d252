"""The methods of attribution of O'Keefe et al. (2013), section 5: rule, binary and CRF."""
