"""Challenges, looking up words, and the word lists."""
