"""The Django forms that all posted input goes through."""
