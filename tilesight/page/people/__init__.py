"""People, their seasons, and games that come from elsewhere."""
