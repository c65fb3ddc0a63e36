"""Scoring an answer against the gold: the measures, and the files of WePS."""
