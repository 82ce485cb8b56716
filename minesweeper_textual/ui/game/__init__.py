"""The main screen: the game in hand, with its menu, coach and top times."""
