"""Beginning or joining a game: who plays, and by which rules."""
