"""Where the board lies."""
