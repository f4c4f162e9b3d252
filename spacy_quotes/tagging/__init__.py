"""The one encoder pass, which labels the words of a text for every later stage."""
