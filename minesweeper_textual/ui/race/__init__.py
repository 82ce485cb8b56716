"""Races: the way in, the lobby and standings, and the round."""
