"""`python -m benchmarks.subjects`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import click
import numpy as np

from benchmarks.accuracy.corpora import FOLDS, MENTIONS, WEPS
from benchmarks.subjects.fitting import fit, read_examples
from benchmarks.subjects.trials import KINDS, SubjectTrial, make_trials
from clusterer.methods.learned.model import save_networks
from clusterer.people.subjects.assessment import Assessment
from clusterer.people.subjects.model import PATH, SubjectModel
from clusterer.people.subjects.records import Verdict
from namesakes.cli import main
from namesakes.terminal import say
from namesakes.workers import spread

SOURCES = (*WEPS, *MENTIONS)
_MEASURES = ("right", "found", "listed", "spared", "absent")
_BINS = (0, 0.02, 0.1, 0.3, 0.6, 0.8, 0.9, 0.97, 1.01)


@click.command()
@click.option("--fit", "refit", is_flag=True, help="Also rebuild the model that is shipped.")
def command(refit: bool) -> None:
    """Measure how well subjects are found, by models that never saw their names.

    right: `subject` pages that are theirs. found: their pages that get `subject`. listed: those
    that get `subject` or `check`. spared: strangers' pages that get `other`. absent: absent
    subjects with no `subject` page. Each is a mean over subjects.
    """
    trials = []
    for _, made in spread(make_trials, SOURCES):
        if isinstance(made, Exception):
            raise made
        trials += made
    report(trials, refit)


def report(trials: Sequence[SubjectTrial], refit: bool) -> None:
    examples = read_examples(trials)
    if refit:
        model = fit(examples)
        save_networks(PATH, [model.description, model.known_page])
    models = [fit([each for each in examples if each[0].fold != fold]) for fold in range(FOLDS)]
    assessed = [(trial, assess(trial, models[trial.fold])) for trial in trials if not trial.small]
    for kind in KINDS:
        say(f"{kind:<18} trials " + " ".join(f"{measure:>6}" for measure in _MEASURES))
        for source in (*SOURCES, "all"):
            chosen = [(t, a) for t, a in assessed if t.kind == kind and source in (t.source, "all")]
            say(f"  {source:<16} {len(chosen):>6} " + " ".join(f"{m:6.1%}" for m in means(chosen)))
    _say_calibration([(t, a) for t, a in assessed if t.kind == KINDS[0]])


def assess(trial: SubjectTrial, model: SubjectModel) -> Assessment:
    view, clues, match = trial.view, trial.clues, trial.similarity
    described = None if match is None else model.from_description(view, match, clues)
    return Assessment(view, clues, described, partial(model.from_result, view))


def means(assessed: Sequence[tuple[SubjectTrial, Assessment]]) -> list[float]:
    """Each measure's mean over the subjects for whom it is defined."""
    values = defaultdict(list)
    for trial, assessment in assessed:
        verdicts = np.array([assessment.verdict(at) for at in np.flatnonzero(trial.judged)])
        sure, spared = verdicts == Verdict.SUBJECT, verdicts == Verdict.OTHER
        theirs = trial.theirs[trial.judged]
        outcomes = (theirs[sure], sure[theirs], ~spared[theirs], spared[~theirs])
        absent = [] if theirs.any() else [not sure.any()]
        for measure, outcome in zip(_MEASURES, (*outcomes, absent), strict=True):
            if len(outcome):
                values[measure].append(np.mean(outcome))
    return [np.mean(values[measure] or np.nan) for measure in _MEASURES]


def _say_calibration(assessed: Sequence[tuple[SubjectTrial, Assessment]]) -> None:
    stated = np.concatenate([one.probability[trial.judged] for trial, one in assessed])
    theirs = np.concatenate([trial.theirs[trial.judged] for trial, _ in assessed])
    say("stated probability, and the share of such pages that are the subject's")
    bins = np.digitize(stated, _BINS)
    for within in (bins == number for number in np.unique(bins)):
        say(f"  {stated[within].mean():6.1%} {theirs[within].mean():6.1%} of {within.sum():,}")


if __name__ == "__main__":
    main(command)
