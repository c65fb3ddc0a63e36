"""The report, served on loopback, with controls that correct it."""
