"""What screens, pages and commands ask about results, players and races. ``Club`` is the way in."""
