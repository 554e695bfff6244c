"""A class's tournament and a lesson's results, through the pages."""

NAMES = ["1E5", "TRUE", "-A1", "Dec 1", "Ann"]  # A spreadsheet would read most as something else.
