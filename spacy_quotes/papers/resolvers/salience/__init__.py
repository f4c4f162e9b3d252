"""The solver of Popescu-Belis and Robba (1998): a mention joins the most active fit."""
