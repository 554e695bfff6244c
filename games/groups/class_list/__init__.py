"""Reads a class list as teachers really save or paste it, and asks where the list itself does not say.

`sheets` turns a file into rows of text, `layout` finds the names in them, and `entries` takes each child's.
"""
