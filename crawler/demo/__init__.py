"""A small fictional web, and a server for it."""

from pathlib import Path

WEB = Path(__file__).with_name("web")
SEEDS = WEB / "seeds.csv"
