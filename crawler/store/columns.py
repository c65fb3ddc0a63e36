"""Column types that hold the same values on SQLite and on Postgres."""

from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, Text, TypeDecorator


def storable(text: str) -> str:
    """The text less NUL, which Postgres refuses, and lone surrogates, which UTF-8 cannot hold."""
    return text.replace("\x00", "").encode(errors="replace").decode()


class WebText(TypeDecorator[str]):
    """Text from outside, which may hold anything."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


class Moment(TypeDecorator[datetime]):
    """A point in time. SQLite has no zones, so it holds UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)
