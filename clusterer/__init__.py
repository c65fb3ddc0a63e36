"""Sort the results of a case into people."""
