"""The end of a game, its record, and the list of past games."""
