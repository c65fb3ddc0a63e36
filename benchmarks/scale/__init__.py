"""What many cases and large cases cost."""
