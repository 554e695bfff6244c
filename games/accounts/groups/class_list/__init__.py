"""Reads a class list as teachers really save or paste it.

`sheets` turns a file into rows of text, `layout` guesses where the names are, and `entries` takes them
from where the guess, or the teacher, says.
"""
