"""What running text states of the person.

Reading starts at a reference to the person and moves right, one phrase at a time: brackets, an
age, a role, "was born in". It stops at the first words that it does not understand, so it never
crosses to what is said of someone else. Where the person is the subject, it also follows "and",
and the next sentences for as long as they begin with "he" or "she".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from clusterer.text.facts.dates import YEAR, date_at
from clusterer.text.facts.identifiers import number_at
from clusterer.text.facts.life import act_at, age_at, dated, event_at, lifespan_at
from clusterer.text.facts.phrases import Phrase, quoted, sentence_end
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.references import KIN, Reference, Standing, names_another
from clusterer.text.facts.vocabulary import CAPITALISED, any_of
from clusterer.text.facts.work import affiliation_at, roles_at

_BRACKETS = re.compile(
    r",? ?[(\[]((?:[^()\[\]\n]|\([^()\n]{0,80}\)|\[[^\]\n]{0,80}\]){0,250})[)\]]"
)
_HONOURS = re.compile(
    r"(?:,? (?:(?:[A-Z]\.){2,4}|Ph\.? ?D\.?|[JS]n?r\.?|Esq\.?"
    r"|(?!C[EFT]O)[A-Z]{2,5})(?!\w))+(?! [A-Z])"
)
_LINK = re.compile(
    rf"(?:(?P<pause> ?[,:;]| ?[-–—|·]+)? ?(?:(?P<relative>{any_of('relatives')}) )?)(?<![\w'’])"
)
_AND = re.compile(rf" {any_of('conjunctions')} ")
#: After one of these the clause may have another subject.
_CLAUSE_END = re.compile(
    rf"[;\"“]|\b(?:{any_of('relatives')}|whose|whom|which"
    r"|that|when|while|where|after|because|said|says)\b"
)
_PRONOUN = re.compile(
    rf"(?:(?:In|Since|From) (?:[A-Z][a-z]+ )?(?P<year>{YEAR}),? |(?:Currently|Today|Later|Previously),? )?"
    rf"(?P<pronoun>{any_of('pronouns')}|I)(?: |(?=['’]m ))"
)
#: "Born in 1950, Tom Smith is ..." has no subject at first, and is not about the person.
_LATE_SUBJECT = re.compile(
    rf", {CAPITALISED}(?: {CAPITALISED}){{0,2}} (?!(?:in|on|and|to|at)\b)[a-z]"
)
_PART_OF_BRACKETS = re.compile(r"^ ?|[;,] |[-–—] ?(?=[^\W\d_]|†)")
_BRACKETED_AGE = re.compile(rf" \(([1-9]\d)\),? {any_of('after_age')}")
_CATALOGUED = re.compile(rf"\.?,? \(?({YEAR}) ?- ?(?:\)|\.|\n|$)")
_MOST_PHRASES, _MOST_SENTENCES = 10, 12


@dataclass(frozen=True, slots=True)
class Prose:
    """A text to read. `site` is where it is from, and `language` may be empty."""

    text: str
    site: str = ""
    language: str = ""

    def about(self, reference: Reference) -> list[Fact]:
        """What the sentence of a reference says of the person, and the sentences that go on."""
        facts, at = self._beside_name(reference)
        if reference.standing is Standing.RELATIVE:
            return facts
        subject = reference.standing is Standing.SUBJECT
        facts += self.phrases(at, subject=subject, year=reference.year, after_name=True)
        if subject and not names_another(self.text, reference.end):
            facts += self.sentences(sentence_end(self.text, reference.end)[1])
        return facts

    def sentences(self, position: int, *, first_person: bool = False) -> Iterator[Fact]:
        """What follows from here about whoever was last spoken of."""
        pronouns = {"i"} if first_person else set()
        for _ in range(_MOST_SENTENCES):
            end, following = sentence_end(self.text, position)
            if lead := _PRONOUN.match(self.text, position):
                if (pronoun := lead["pronoun"].lower()) == "i" and not first_person:
                    return
                pronouns.add(pronoun)
                if len(pronouns - {"i"}) > 1:
                    return
                yield from self.phrases(lead.end(), year=int(lead["year"] or 0))
            elif event_at(self.text, position) and not _LATE_SUBJECT.search(
                self.text, position, end
            ):
                yield from self.phrases(position)
            else:
                return
            if names_another(self.text, position):
                return
            position = following

    def phrases(
        self, position: int, *, subject: bool = True, year: int = 0, after_name: bool = False
    ) -> Iterator[Fact]:
        """The phrases from here on. Only a `subject` has verbs, unless "who" leads to them."""
        text, at = self.text, position
        end = sentence_end(text, position)[0]
        for step in range(_MOST_PHRASES):
            link = _LINK.match(text, at) if after_name or step else None
            start = link.end() if link else at
            verbs = subject or bool(link and link["relative"])
            apposed = bool(link and link["pause"])
            if verbs and (act := act_at(text, start, year)):
                yield act
            if phrase := self._phrase(start, verbs=verbs, apposed=apposed):
                yield from phrase.facts
                at = phrase.end
            elif subject and (following := self._after_and(start, end)):
                at = following
            else:
                return

    def typed(self, position: int) -> list[Fact]:
        """The phrase here, in notes that leave the subject out: "CFO at Acme, born 1979"."""
        phrase = self._phrase(position, verbs=True, apposed=True)
        return phrase.facts if phrase else []

    def _phrase(self, at: int, *, verbs: bool, apposed: bool) -> Phrase | None:
        text = self.text
        if not (verbs or apposed or text.startswith(("of ", "from ", "aged "), at)):
            return None
        age = age_at(text, at)
        if age and age.end > at:
            return age
        # Without a comma, "and the mayor" is a second person.
        bare = not apposed and (
            text[at : at + 1].isupper() or text.startswith(("the ", "a ", "an "), at)
        )
        found = event_at(text, at) or number_at(text, at, self.site)
        if not found and not bare:
            found = roles_at(text, at, apposed=apposed) or affiliation_at(text, at)
        if age:
            return Phrase(
                age.facts + (found.facts if found else []), found.end if found else at + 1
            )
        return found

    def _after_and(self, position: int, end: int) -> int | None:
        """Where the same subject's next verb may be."""
        joined = _AND.search(self.text, max(0, position - 1), end)
        if not joined or _CLAUSE_END.search(self.text, position, joined.start()):
            return None
        verb = self.text[joined.end() : joined.end() + 5]
        # In "and of Leeds" no new statement begins.
        return (
            self._after_and(joined.end(), end)
            if verb.startswith(("of ", "from "))
            else joined.end()
        )

    def _beside_name(self, reference: Reference) -> tuple[list[Fact], int]:
        """The facts that are the person's even in "the wife of Thomas Baker (b. 1820)"."""
        text, at = self.text, reference.end
        facts = list(reference.before)
        if (
            reference.inverted
            and (match := _CATALOGUED.match(text, at))
            and (when := date_at(text, match.start(1)))
        ):
            facts.append(
                dated(FactKind.BIRTH, when.period, quoted(text, reference.start, match.end()))
            )
        for _ in range(3):
            if honours := _HONOURS.match(text, at):
                at = honours.end()
            if brackets := _BRACKETS.match(text, at):
                facts += self._in_brackets(brackets)
                at = brackets.end()
            elif (link := _LINK.match(text, at)) and (span := lifespan_at(text, link.end())):
                facts += span.facts
                at = span.end
            else:
                break
        return facts, at

    def _in_brackets(self, brackets: re.Match[str]) -> list[Fact]:
        text, inside = self.text, brackets[1]
        foreign = self.language not in ("", "en") and re.fullmatch(r"[1-9]\d", inside)
        if foreign or _BRACKETED_AGE.match(text, brackets.start()):
            return [Fact(FactKind.AGE, inside, brackets[0].strip(", "))]
        facts: list[Fact] = []
        kin = KIN.search(inside)
        done = 0
        for part in _PART_OF_BRACKETS.finditer(inside, 0, kin.start() if kin else len(inside)):
            at = brackets.start(1) + part.end()
            if at < done:
                continue
            # Dates after a comma are those of something else: "(Bishop of Ely, 1701-1745)".
            phrase = None if part[0] == ", " else lifespan_at(text, at)
            phrase = (
                phrase or event_at(text, at) or age_at(text, at) or number_at(text, at, self.site)
            )
            if not part.start():
                phrase = phrase or roles_at(text, at, apposed=True) or affiliation_at(text, at)
            if phrase:
                facts += phrase.facts
                done = phrase.end
        return facts
