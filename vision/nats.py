"""The scale of all evidence: differences of log-probabilities."""

CLEAR_MARGIN = 6.0  # a lead that needs no second look
MOST_VOICE = 6.0  # of one witness, be it a net, a tile or a photo: any of them may be wrong altogether
