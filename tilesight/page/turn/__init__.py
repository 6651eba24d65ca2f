"""A game under way: the turn, its proposal, and corrections to earlier ones."""
