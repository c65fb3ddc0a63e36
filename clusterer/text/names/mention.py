"""One occurrence of the name in a text."""

from dataclasses import dataclass
from enum import IntEnum


class Form(IntEnum):
    """How much of the name a mention gives."""

    SURNAME = 1
    INITIALS = 2
    FULL = 3


@dataclass(frozen=True, slots=True)
class Mention:
    """One occurrence of the name, with what it adds to the name that was sought, folded."""

    start: int
    end: int
    #: As written.
    text: str
    form: Form
    middle: tuple[str, ...] = ()
    suffix: str = ""
    #: The given name, where only its initial was sought: `anita` for A. Coleman.
    given: str = ""

    @property
    def full(self) -> bool:
        """It is more than the surname alone."""
        return self.form > Form.SURNAME
