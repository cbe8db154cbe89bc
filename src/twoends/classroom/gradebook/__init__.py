"""The gradebook: all that is known of a class's marks. Every output of a lab is a view of it.

`book.py` keeps it in SQLite, and `decisions.py` says which of the teacher's decisions stand.
"""
