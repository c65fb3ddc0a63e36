"""What each result says for itself, apart from the frame of its site."""

from clusterer.text.content.contents import Content, read_contents

__all__ = ["Content", "read_contents"]
