"""The pages that draw on every feature, and a player's export and deletion."""
