"""The systems of O'Keefe et al. (2013) and of Popescu-Belis and Robba (1998).

The default pipeline chooses with none of them. Each combines with any other resolver or method.
"""
