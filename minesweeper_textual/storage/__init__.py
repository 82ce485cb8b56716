"""The database. Query and change functions take a session, and run through ``Database``."""
