"""Tournaments: equal chips, bets in turn from a button, and a winner after so many rounds."""
