"""Looking back on a game: kept racks, the lesson, its shares and its puzzles."""
