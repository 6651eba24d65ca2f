"""A club's evening, its tables' phones, and the television."""
