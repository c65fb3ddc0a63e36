"""`python -m clusterer score`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple
from typing import TYPE_CHECKING, Any

import click

from namesakes.cli import examples
from namesakes.terminal import count, say, warn

if TYPE_CHECKING:
    from clusterer.evaluation.scoring import Scores, TTest

_HEADINGS = ("purity", "inverse", "purity F", "B3 P", "B3 R", "B3 F")


@click.command(
    "score",
    epilog=examples(
        "python -m clusterer score --gold weps1/truth_files --answers report",
        "python -m clusterer score --gold weps1 --answers report --against hac --format json",
    ),
)
@click.option("--gold", metavar="DIR", required=True, help="WePS gold files, or their corpus.")
@click.option("--answers", metavar="DIR", required=True, help="WePS answers, as `run` writes them.")
@click.option("--against", metavar="DIR", help="Other answers, to compare by a paired t-test.")
@click.option("--alpha", default=0.5, help="The weight of precision in F. WePS also reports 0.2.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="A table, or JSON.",
)
def command(gold: str, answers: str, against: str | None, alpha: float, form: str) -> None:
    """Score answers against the gold, by purity and B-cubed."""
    from clusterer.evaluation.scoring import paired_t_tests, score

    scores = score(gold, answers, alpha=alpha)
    other = None if against is None else score(gold, against, alpha=alpha)
    tests = paired_t_tests(scores, other) if other else {}
    _warn_of_gaps(answers, scores)
    if against and other:
        _warn_of_gaps(against, other)
    if form == "text":
        _print_table(scores, other, tests.values())
        return
    document = _as_json(scores)
    if other:
        document["against"] = _as_json(other)
        document["t_test"] = {key: asdict(test) for key, test in tests.items()}
    click.echo(json.dumps(document, indent=2))


def _warn_of_gaps(folder: str, scores: "Scores") -> None:
    if names := scores.unanswered:
        warn(
            f"warning: {folder} has no answer for {len(names):,} of "
            f"{count(len(scores.names), 'name')}, whose results count as standing alone: "
            f"{_some(names)}"
        )
    if names := scores.unlabelled:
        warn(f"warning: no gold for {count(len(names), 'name')} in {folder}: {_some(names)}")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


def _as_json(scores: "Scores") -> dict[str, Any]:
    return {key: value for key, value in asdict(scores).items() if value}


def _print_table(scores: "Scores", other: "Scores | None", tests: Iterable["TTest"]) -> None:
    rows = [(name, astuple(measures), ".3f") for name, measures in scores.names.items()]
    rows.append((f"mean of {count(len(rows), 'name')}", astuple(scores.mean), ".3f"))
    if other:
        differences, ts, ps = zip(*map(astuple, tests), strict=True)
        rows += [
            ("mean of --against", astuple(other.mean), ".3f"),
            ("difference", differences, "+.3f"),
            ("paired t", ts, ".2f"),
            ("p, two-tailed", ps, ".2g"),
        ]
    width = max(len(label) for label, _, _ in rows)
    say("name".ljust(width) + "".join(f"{heading:>10}" for heading in _HEADINGS))
    for label, values, form in rows:
        cells = ("-" if value is None else format(value, form) for value in values)
        say(label.ljust(width) + "".join(f"{cell:>10}" for cell in cells))
