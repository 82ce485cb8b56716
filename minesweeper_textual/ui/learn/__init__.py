"""The course: the tutorial, the lessons, and drills."""
