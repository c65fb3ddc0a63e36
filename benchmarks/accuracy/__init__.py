"""How well the methods agree with the gold of a WePS corpus."""
