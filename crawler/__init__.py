"""Fetch the search results for a name, and the pages related to them, into the store."""
