"""Keys and clicks: what they mean, the order in which they arrive, and which are slips."""
