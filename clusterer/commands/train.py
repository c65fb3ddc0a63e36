"""`python -m clusterer train`."""

from collections.abc import Callable, Iterator
from pathlib import Path

import click

from namesakes.cli import db_option, examples
from namesakes.errors import BadInputError
from namesakes.terminal import count, progress_bar, say, warn


@click.command(
    "train",
    epilog=examples(
        "python -m clusterer train --gold my-labels --out model.npz",
        "python -m clusterer run --model model.npz",
    ),
)
@db_option
@click.option("--gold", metavar="DIR", required=True, help="WePS gold files, or their corpus.")
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    default="model.npz",
    help="Where the model goes.",
)
@click.option(
    "--folds", type=click.IntRange(min=2), default=5, metavar="N", help="For cross-validation."
)
def command(db: str | None, gold: str, out: Path, folds: int) -> None:
    """Train `learned` on the stored cases that the gold labels, and cross-validate it by name."""
    from clusterer.evaluation.measures import mean
    from clusterer.evaluation.weps import read_gold
    from clusterer.methods.learned.model import load_model, save_model
    from clusterer.methods.learned.training.labelled import labelled_cases, read_labelled
    from clusterer.methods.learned.training.validation import Part, score, train, with_shapes
    from crawler.store.database import open_store

    labels = read_gold(gold)
    with open_store(db) as store:
        cases = labelled_cases(store, labels)
    if len(cases) < 2:
        raise BadInputError(
            f"{gold} labels {count(len(cases), 'case')} of this store, and training needs two or "
            "more: import the corpus first, or label more names"
        )
    if unused := len(labels) - len(cases):
        warn(f"warning: left out {count(unused, 'name')} with gold and no stored results")
    examples = []
    with progress_bar("Reading", unit="names", total=len(cases)) as bar:
        for at, (case, people) in enumerate(cases):
            examples += read_labelled(case, people, fold=at % folds)
            if not examples[-1].share:
                warn(f"warning: not learning from {case.name}, whose gold does not fit its text")
            bar.update()
    with progress_bar("Training", unit="steps", total=2 * (min(folds, len(cases)) + 1)) as bar:

        def in_turn(step: Callable[[Part], object], parts: list[Part]) -> Iterator[object]:
            for part in parts:
                yield step(part)
                bar.update()

        models = train(with_shapes(examples, {}), in_turn)
    save_model(models[None], out)
    given = [example for example in examples if not example.shape]
    say(f"{count(len(given), 'name'):<32}  B3 P  B3 R  B3 F")
    trained = [score(example, models[example.fold]) for example in given]
    shipped = [score(example, load_model()) for example in given]
    for title, scores in ("this model, cross-validated", trained), ("the shipped model", shipped):
        each = mean(scores)
        say(f"{title:<32} {each.bcubed_precision:.3f} {each.bcubed_recall:.3f} {each.bcubed_f:.3f}")
    say(f"Next: python -m clusterer run --model {out}")
