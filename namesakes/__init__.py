"""What the crawler and the clusterer share. The Python API is in `clusterer`."""

__version__ = "0.2.0"
