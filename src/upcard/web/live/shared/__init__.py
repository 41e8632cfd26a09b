"""Tables that any number of servers share through PostgreSQL.

The database is the truth. Its row locks order a table's commands, and a request that reads a table
asks it for what has changed. Its notices only make pushes prompt.
"""
