"""The review of an ended game, where its time went, and sharing it."""
