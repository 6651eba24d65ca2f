"""From a reading and a game to a proposal."""
