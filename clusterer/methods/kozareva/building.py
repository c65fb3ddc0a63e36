"""Building the lexicon, step by step."""

from pathlib import Path

from nltk.tag import PerceptronTagger

from clusterer.methods.kozareva.gloss_graph import gloss_graph
from clusterer.methods.kozareva.lexicon import Lexicon, save_lexicon
from clusterer.methods.kozareva.location import lexicon_path
from clusterer.methods.kozareva.pagerank import top_domains
from clusterer.methods.kozareva.sources import download_labels, provide_nltk_data, read_labels
from clusterer.methods.kozareva.wordnet import WordNet, read_wordnet
from clusterer.methods.table import PAPERS
from clusterer.text.matrices import incidence
from namesakes.errors import BadInputError
from namesakes.terminal import progress_bar

CREDIT = (
    "WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved.",
    "WordNet Domains 3.2, by Fondazione Bruno Kessler (https://wndomains.fbk.eu), is used under "
    "CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/), mapped to WordNet 3.0 and ranked.",
    "The tagger's model is from the NLTK project.",
)


def build_lexicon(labels_file: Path | None = None) -> Lexicon:
    """Make the lexicon and save it in the user's cache folder, downloading what is missing."""
    path = lexicon_path()
    with progress_bar("Getting the sources", unit="steps", total=4) as bar:

        def next_step(description: str) -> None:
            bar.update()
            bar.set_description(description)

        labels_file = labels_file or download_labels(path.parent)
        labels = read_labels(labels_file)
        provide_nltk_data(path.parent)
        next_step("Reading WordNet")
        wordnet, tagger = read_wordnet(), PerceptronTagger()
        if unknown := labels.keys() - wordnet.synsets.keys():
            raise BadInputError(
                f"{labels_file} labels {min(unknown)}, which is no synset of WordNet 3.0: "
                "give labels that are mapped to that version"
            )
        next_step("Linking glosses and ranking domains")
        lexicon = make_lexicon(wordnet, labels, tagger)
        next_step("Saving")
        save_lexicon(lexicon, path)
    return lexicon


def make_lexicon(
    wordnet: WordNet, labels: dict[str, set[str]], tagger: PerceptronTagger
) -> Lexicon:
    """Link the glosses, and rank the domains of every synset."""
    numbers = {name: number for number, name in enumerate(sorted(set().union(*labels.values())))}
    domains = [{numbers[name] for name in labels.get(key, ())} for key in wordnet.synsets]
    graph, labelled = gloss_graph(wordnet, domains, tagger), incidence(domains, len(numbers))
    return Lexicon(
        domains=list(numbers),
        forms=wordnet.forms,
        senses=incidence(wordnet.senses, len(domains)),
        labels=labelled,
        graph=graph,
        ranked=top_domains(graph, labelled, PAPERS.damping),
        damping=PAPERS.damping,
        tagger=tagger,
        credit="\n\n".join([*CREDIT, wordnet.licence]),
    )
