"""The layout of the picture: each person is a disc of results, with related pages on its rim."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, pi, sin, sqrt

from clusterer.findings import Findings, Member, Person, Tie

Point = tuple[float, float]

_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_LABELLED = 12
#: Lines drawn from one related page. More would only blot out the results.
_LINES = 24
#: In pixels: the space around a disc, a line of text, and a letter.
_RIM, _LINE, _LETTER = 18, 16, 7


@dataclass(frozen=True, slots=True)
class Disc:
    person: Person
    centre: Point
    radius: float
    label: Sequence[str]
    dots: Sequence[tuple[Member, Point]]


@dataclass(frozen=True, slots=True)
class Knot:
    """A related page, and where the results that it ties are."""

    tie: Tie
    centre: Point
    ends: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Picture:
    width: int
    height: float
    dot_radius: float
    discs: Sequence[Disc]
    #: The results that stand alone, in rows below `singles_top`.
    singles: Sequence[tuple[Member, Point]]
    singles_top: float
    knots: Sequence[Knot]


def lay_out(findings: Findings, width: int, columns: int) -> Picture:
    """A picture so many pixels wide, with up to `columns` labelled people in a row."""
    people = [person for person in findings.people if len(person.members) > 1]
    alone = [person.members[0] for person in findings.people if len(person.members) == 1]
    alone.sort(key=lambda member: -(member.confidence or 0))
    largest = len(people[0].members) if people else 1
    spacing = min(width / 34, 14, 130 / sqrt(largest), 130 / sqrt(len(findings.results)))
    column = width / columns
    discs: list[Disc] = []
    top = 0.0
    for row in _rows(people, spacing, column, width):
        placed = list(_place(row, spacing, width, top))
        discs += placed
        top = max(d.centre[1] + d.radius + _RIM + _LINE * len(d.label) for d in placed) + 4
    pitch = max(1.8 * spacing, 9)
    across = int((width - _RIM) / pitch)
    left = (width - pitch * (min(across, len(alone)) - 1)) / 2
    singles = [
        (member, (left + pitch * (at % across), top + 2.5 * _LINE + pitch * (at // across)))
        for at, member in enumerate(alone)
    ]
    height = singles[-1][1][1] + _RIM if singles else top
    knots = _knots(findings.ties, discs, singles)
    return Picture(width, height, 0.62 * spacing, discs, singles, top + _LINE, knots)


def _radius(person: Person, spacing: float) -> float:
    return spacing * (sqrt(len(person.members)) + 0.8)


def _rows(
    people: Sequence[Person], spacing: float, column: float, width: int
) -> Iterator[list[tuple[Person, float, bool]]]:
    """Each person, with the width that they take and whether they are labelled."""
    row: list[tuple[Person, float, bool]] = []
    for index, person in enumerate(people):
        labelled = index < _LABELLED
        room = max(
            2 * (_radius(person, spacing) + _RIM * (1 if labelled else 0.3)), column * labelled
        )
        if row and (index == _LABELLED or sum(taken for _, taken, _ in row) + room > width + 1):
            yield row
            row = []
        row.append((person, room, labelled))
    if row:
        yield row


def _place(
    row: Sequence[tuple[Person, float, bool]], spacing: float, width: int, top: float
) -> Iterator[Disc]:
    spare = (width - sum(room for _, room, _ in row)) / len(row)
    left = 0.0
    y = top + _RIM + _radius(row[0][0], spacing)
    for person, room, labelled in row:
        room += spare
        x = left + room / 2
        left += room
        label = textwrap.wrap(
            person.label, min(int(room / _LETTER) - 1, 32), max_lines=3, placeholder="…"
        )
        # As in a sunflower, so the surest results, which come first, are at the heart.
        dots = [
            (member, _around((x, y), spacing * sqrt(at + 0.5), at * _GOLDEN_ANGLE))
            for at, member in enumerate(person.members)
        ]
        yield Disc(person, (x, y), _radius(person, spacing), label * labelled, dots)


def _knots(
    ties: Sequence[Tie], discs: Sequence[Disc], singles: Sequence[tuple[Member, Point]]
) -> list[Knot]:
    dots = [*singles, *(dot for disc in reversed(discs) for dot in disc.dots)]
    points = {member.rank: point for member, point in dots}
    homes = {member.rank: at for at, disc in enumerate(discs) for member, _ in disc.dots}
    turns = defaultdict[int, int](int)
    knots = []
    for tie in ties:
        ends = [points[rank] for rank in tie.ranks[:_LINES]]
        if held := Counter(homes[rank] for rank in tie.ranks if rank in homes):
            home = held.most_common(1)[0][0]
            turns[home] += 1
            reach = discs[home].radius + _RIM / 2
            # Left and right of the top in turn, which keeps them off the label.
            angle = (turns[home] // 2) * (-1) ** turns[home] * 26 / reach
            centre = _around(discs[home].centre, reach, angle - pi / 2)
        else:
            centre = (ends[0][0] + ends[1][0]) / 2, min(y for _, y in ends) - _RIM
        knots.append(Knot(tie, centre, ends))
    return knots


def _around(centre: Point, distance: float, angle: float) -> Point:
    return centre[0] + distance * cos(angle), centre[1] + distance * sin(angle)
