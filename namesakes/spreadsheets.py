"""Writing text from the web into a file that a spreadsheet will open."""

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def text_cell(text: str) -> str:
    """An apostrophe makes a spreadsheet take what begins like a formula as text."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
