"""What running text states of the person.

Reading starts at a reference to the person and moves right, one phrase at a time: brackets, an
age, a role, "was born in". It stops at the first words that it does not understand, so it never
crosses to what is said of someone else. Where the person is the subject, it also follows "and",
and the next sentences for as long as they begin with "he" or "she".
"""

import re
from collections.abc import Iterator

from clusterer.text.content.phrases import EMAIL
from clusterer.text.facts.affiliations import affiliation_at
from clusterer.text.facts.ages import age_at, age_of_role, with_ages_dated
from clusterer.text.facts.brackets import beside_name
from clusterer.text.facts.dates import YEAR
from clusterer.text.facts.identifiers import number_at
from clusterer.text.facts.life import act_at, death_of, event_at, recent_death_at
from clusterer.text.facts.phrases import Phrase, Source, requoted, sentence_end
from clusterer.text.facts.records import Fact
from clusterer.text.facts.references import Reference, Standing
from clusterer.text.facts.roles import roles_at
from clusterer.text.facts.strangers import names_another
from clusterer.text.facts.vocabulary import CAPITALISED, any_of

_LINK = re.compile(
    rf"(?P<pause> ?[,:;]| ?[-–—|·]+)? ?(?:(?P<relative>{any_of('relatives')}) )?(?<![\w'’])"
)
#: "And of Leeds" begins no new statement, and other languages are read for the dates alone.
_AND = re.compile(rf" (?:and (?!of |from )|{any_of('conjunctions')} (?=(?:\w+ )?{any_of('died')}))")
#: After one of these the clause may have another subject.
_OTHER_CLAUSE = re.compile(
    rf"[;\"“]|\b(?:{any_of('relatives')}|(?:who\w*|which|that|when|while|where|after|because|said|says)\b)"
)
_PRONOUN = re.compile(
    rf"(?:(?:In|Since|From) (?:[A-Z][a-z]+ )?(?P<year>{YEAR}),? |(?:Currently|Today|Later),? )?"
    rf"(?P<pronoun>{any_of('pronouns')}|I|(?:His|Her)(?= ORCID))(?: |(?=['’]m ))"
)
#: "Born in 1950, Tom Smith is ..." has no subject at first, and is not about the person.
_LATE_SUBJECT = re.compile(
    rf", {CAPITALISED}(?: {CAPITALISED}){{0,2}} (?!(?:in|on|and|to|at)\b)[^\W\dA-Z_]"
)
_ADDRESS = re.compile(rf"(?i:e-?mail:? )?{EMAIL.pattern}")
_MOST_PHRASES, _MOST_SENTENCES = 10, 12


def about(source: Source, reference: Reference) -> list[Fact]:
    """What the sentence of a reference says of the person, and the sentences that go on from it."""
    text = source.text
    end, following = sentence_end(text, reference.end)
    subject = reference.standing is Standing.SUBJECT
    beside = beside_name(source, reference)
    phrases = [beside]
    died = death_of(text, reference.start, reference.end)
    if reference.standing is not Standing.RELATIVE:
        phrases += _phrases(source, beside.end, subject=subject, year=reference.year, linked=True)
    origin = reference.sentence if reference.year else reference.start
    facts = [
        *reference.before,
        *died,
        *(f for phrase in phrases for f in requoted(phrase, text, origin)),
    ]
    facts = with_ages_dated(facts, text[reference.sentence : end], source.published)
    if subject and not names_another(text, reference.end, end, facts):
        facts += sentences_from(source, following)
    return facts


def sentences_from(source: Source, position: int, *, first_person: bool = False) -> Iterator[Fact]:
    """What follows from here about whoever was last spoken of."""
    text = source.text
    pronouns = set()
    for _ in range(_MOST_SENTENCES):
        lead = _PRONOUN.match(text, position)
        if not (lead or event_at(text, position)):
            return
        end, following = sentence_end(text, position)
        if lead:
            pronouns.add(lead["pronoun"].lower())
            if len(pronouns) > 1 or ("i" in pronouns and not first_person):
                return
            phrases = _phrases(source, lead.end(), year=int(lead["year"] or 0))
        elif _LATE_SUBJECT.search(text, position, end):
            return
        else:
            phrases = _phrases(source, position)
        facts = [fact for phrase in phrases for fact in requoted(phrase, text, position)]
        yield from with_ages_dated(facts, text[position:end], source.published)
        if names_another(text, position, end, facts):
            return
        position = following


def phrase_at(source: Source, at: int, *, apposed: bool) -> Phrase | None:
    """One phrase about the person. A role or an employer needs a verb unless it is `apposed`."""
    text = source.text
    found = age_at(text, at) or event_at(text, at) or number_at(text, at, source.register)
    # Whose address it is, is decided elsewhere. What follows it may be an ORCID.
    if not found and (address := _ADDRESS.match(text, at)):
        return Phrase([], address.end())
    if not found and source.published:
        found = recent_death_at(text, at, source.published)
    # Without a comma, "and the Field Museum" is a second party.
    if not found and (apposed or (not text.startswith("the ", at) and text[at : at + 1].islower())):
        found = roles_at(text, at, apposed=apposed) or affiliation_at(text, at)
    if ages := age_of_role(text, at):
        return (
            Phrase(ages + found.facts, found.end)
            if found
            else Phrase(ages, at + len(ages[0].quote))
        )
    return found


def _phrases(
    source: Source, at: int, *, subject: bool = True, year: int = 0, linked: bool = False
) -> Iterator[Phrase]:
    """The phrases from here on. Only a `subject` has verbs, unless "who" leads to them."""
    text = source.text
    end = sentence_end(text, at)[0]
    for step in range(_MOST_PHRASES):
        link = _LINK.match(text, at) if linked or step else None
        start = link.end() if link else at
        apposed = bool(link and link["pause"])
        verbs = subject or bool(link and link["relative"])
        if verbs and (act := act_at(text, start, year)):
            yield act
        may_follow = verbs or apposed or text.startswith(("of ", "from ", "aged "), start)
        if may_follow and (phrase := phrase_at(source, start, apposed=apposed)):
            yield phrase
            at = phrase.end
        elif subject and (joined := _AND.search(text, max(0, start - 1), end)):
            if _OTHER_CLAUSE.search(text, start, joined.start()):
                return
            at = joined.end()
        else:
            return
