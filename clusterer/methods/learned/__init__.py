"""The default method: a learned probability that two results are about one person."""
