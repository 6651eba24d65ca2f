"""From a located board to a reading."""
