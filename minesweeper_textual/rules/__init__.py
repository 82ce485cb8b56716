"""Who ranks, what a streak is, and how a race is run. Nothing here touches a database."""
