"""Smirnova, Avrachenkov and Trousse, "Using Web Graph Structure for Person Name Disambiguation".

The walk that finds related pages is in `crawler.walk`. The steps after it are here.
"""
