"""The experiments of Popescu-Belis and Robba (1998), on gold mentions in English and French."""
