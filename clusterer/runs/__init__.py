"""Clustering plain texts, one stored case, or many stored cases in parallel."""
