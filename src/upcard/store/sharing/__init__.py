"""What servers on one PostgreSQL ask of it in order to share their tables.

Each function is one statement, however many tables it concerns, because round trips are the cost.
"""
