"""Telling the user that the name was hardly found, since the answer then means little."""


def missing_name_caveats(name: str, *, read: int, without_name: int) -> tuple[str, ...]:
    """A caveat if most of the `read` pages of a case do not mention the name. Else nothing."""
    if 2 * without_name <= read:
        return ()
    return (
        f'The name "{name}" was not found on {without_name} of the {read} pages that were read, '
        "so the grouping may not follow the person at all. Check its spelling, and give it as "
        "the pages write it.",
    )
