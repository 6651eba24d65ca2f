"""A club's evening: who is here, its rounds, their tables and results."""
