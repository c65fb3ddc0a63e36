"""The ways to compare the results of a case. `table.py` lists them, and none imports another."""
