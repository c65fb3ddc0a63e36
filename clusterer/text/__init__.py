"""What a page says: the name, the content, the language and the facts."""
