"""Findings for readers: the HTML report, the exports, and the terminal."""
