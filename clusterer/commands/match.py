"""`python -m clusterer match`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from namesakes.cli import db_option, encoding_option, examples, scheduler_option
from namesakes.errors import NamesakesError, cause_of
from namesakes.terminal import count, progress_bar, say, warn

if TYPE_CHECKING:
    from clusterer.people.subjects.records import Match
    from clusterer.runs.many_subjects import ReportedSubjects
    from namesakes.subjects import Subject

# With more subjects than this, only their flagged and changed pages are printed.
_SUBJECTS_IN_FULL = 5
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(
    "match",
    epilog=examples(
        'python -m clusterer match "Jane Hunter" --about "oboist, Tromsø Chamber Orchestra"',
        'python -m clusterer match "Jane Hunter"',
        "python -m clusterer match --subjects customers.csv --flag fraud",
    ),
)
@click.argument("name", required=False)
@click.option("--about", metavar="TEXT", multiple=True, help="What you know of the person.")
@click.option("--about-file", metavar="FILE", type=_FILE, help="The same, from a text file.")
@click.option(
    "--result", "ranks", metavar="RANK", type=int, multiple=True, help="A page known to be theirs."
)
@click.option("--born", metavar="DATE", help="Their date of birth, such as 1979-03-14 or 1979.")
@click.option("--alias", "aliases", metavar="NAME", multiple=True, help="Another name of theirs.")
@click.option(
    "--id", "subject_id", metavar="ID", help="Tells apart subjects of one name.  [default: NAME]"
)
@click.option(
    "--subjects", "table", metavar="FILE", type=_FILE, help="A table of subjects, in place of NAME."
)
@click.option(
    "--flag", "flags", metavar="WORD", multiple=True, help="Mark the pages that have this word."
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="dossiers",
    help="The folder for the dossiers.",
)
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json"]),
    default="text",
    help="What to print. JSON has a row for every result.",
)
@db_option
@encoding_option
@scheduler_option
def command(
    name: str | None,
    about: tuple[str, ...],
    about_file: Path | None,
    ranks: tuple[int, ...],
    born: str | None,
    aliases: tuple[str, ...],
    subject_id: str | None,
    table: Path | None,
    flags: tuple[str, ...],
    out: Path,
    output: str,
    db: str | None,
    encoding: str | None,
    scheduler: str | None,
) -> None:
    """Say which results are about the one person you mean, and write their dossier.

    What you give of the person is stored with the case, so `match NAME` alone repeats it.
    """
    if (name is None) == (table is None):
        raise click.UsageError("give either a NAME or --subjects FILE")
    if table and (about or about_file or ranks or born or aliases or subject_id):
        raise click.UsageError("with --subjects, what you know of each person goes in the table")

    from clusterer.people.subjects.describing import describe_subject
    from clusterer.report.dossier.tables import as_object
    from clusterer.report.dossier.wording import match_lines
    from clusterer.runs.many_subjects import report_subjects
    from clusterer.runs.subjects import choose_subjects
    from crawler.store.database import open_store
    from namesakes.subjects import read_subjects
    from namesakes.user_files import read_text

    text = "\n".join([*about, read_text(about_file, encoding) if about_file else ""])
    given = describe_subject(name or "", text, born, aliases, subject_id or "")
    printed: dict[Subject, str] = {}
    with open_store(db) as store:
        subjects = read_subjects(table, encoding) if table else choose_subjects(store, given, ranks)
        with progress_bar("Matching", unit="subjects", total=len(subjects)) as bar:

            def show(subject: "Subject", match: "Match") -> None:
                bar.clear()
                if output == "json":
                    printed[subject] = json.dumps(as_object(match, match.results.values()))
                else:
                    for line in match_lines(match, brief=len(subjects) > _SUBJECTS_IN_FULL):
                        say(line)
                bar.update()

            batch = report_subjects(
                store,
                subjects,
                folder=out,
                flags=flags,
                scheduler=scheduler,
                summary=bool(table),
                each=show,
            )
    if batch.failures and not table and len(subjects) == 1:
        raise batch.failures[subjects[0]]
    if output == "json":
        _print_json([printed.get(subject) for subject in subjects], batch)
    else:
        _print_paths(batch, out)
    _raise_failures(batch)


def _print_json(matched: Sequence[str | None], batch: "ReportedSubjects") -> None:
    failures: Iterator[dict[str, object]] = (
        {"id": row.id, "name": row.name, "found": None, "error": row.remark, "results": []}
        for row in batch.rows
    )
    objects = (one or json.dumps(failure) for one, failure in zip(matched, failures, strict=True))
    say(f'{{"subjects": [{", ".join(objects)}]}}')


def _print_paths(batch: "ReportedSubjects", folder: Path) -> None:
    if batch.summary:
        say(f"Summary: {batch.summary}")
    else:
        for row in (row for row in batch.rows if row.dossier):
            say(f"Dossier: {folder / row.dossier}")


def _raise_failures(batch: "ReportedSubjects") -> None:
    for subject, error in batch.failures.items():
        warn(f"{subject.id}: {cause_of(error)}")
    if batch.failures:
        raise NamesakesError(
            f"{len(batch.failures):,} of {count(len(batch.rows), 'subject')} could not be matched,"
            " as listed above"
        )
