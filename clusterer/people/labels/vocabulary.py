"""The English word lists of `vocabulary.toml`, and the shape of a capitalised word."""

import tomllib
from pathlib import Path

CAPITALISED = r"[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]+(?:-[^\W\d_]+)*"

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def listed(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _LISTS[name].split())
