"""What a record shows: its statistics, and a verdict on each move."""
