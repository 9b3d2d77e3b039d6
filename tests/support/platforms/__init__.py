"""A simulated college, and the ways in which each learning platform would record it."""
