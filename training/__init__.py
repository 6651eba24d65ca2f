"""The renderer, and the commands that rebuild each shipped model from a seed."""
