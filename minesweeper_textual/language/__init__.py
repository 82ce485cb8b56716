"""Sentences for the core's facts, and the catalogues that translate them."""
