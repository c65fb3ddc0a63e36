"""What the page can ask for. Each is posted as JSON, with its class's name under `type`."""

from typing import Annotated

from msgspec import Meta, Struct

Ranks = Annotated[list[int], Meta(min_length=1)]


class Answer(Struct, tag=True):
    """These results are, or are not, about one person. The method may regroup others."""

    same: bool
    ranks: Annotated[list[int], Meta(min_length=2)]


class Move(Struct, tag=True):
    """These results belong to the person with this id or, with none, to nobody who is listed."""

    ranks: Ranks
    person: int | None


class Split(Struct, tag=True):
    ranks: Ranks


class Merge(Struct, tag=True):
    person: int
    into: int


class Name(Struct, tag=True):
    person: int
    name: str


class Undo(Struct, tag=True):
    """Remove the correction with this number."""

    number: int


class UndoName(Struct, tag=True):
    """Remove the naming with this number."""

    number: int


class Settle(Struct, tag=True):
    """A result is the subject's, is not, or with None is left to the method again."""

    rank: int
    theirs: bool | None
    #: The subject's id. None is the case's only subject, who is made if there is none.
    subject: str | None = None


class Note(Struct, tag=True):
    rank: int
    text: str
    subject: str | None = None


Action = Answer | Move | Split | Merge | Name | Undo | UndoName | Settle | Note
