"""Matching the people in a roster or an LMS gradebook with those who handed work in."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograde.errors import CourseError
from autograde.grading.intake import tables
from autograde.grading.store.records import Receipt

NAMES = ("student", "name", "fullname", "studentname")
FIRST, LAST = ("firstname", "givenname"), ("lastname", "surname", "familyname")
IDS = ("id", "userid", "studentid", "username", "sisloginid", "sisuserid", "identifier", "email")
NOT_PEOPLE = ("pointspossible", "studenttest")


@dataclass(frozen=True)
class Person:
    name: str
    ids: tuple[str, ...]


def squashed(text: str) -> str:
    """Without case, spaces, punctuation or accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(
        c for c in decomposed if c.isalnum() or (c > "\u036f" and unicodedata.category(c)[0] == "M")
    )


def tidy_id(text: str) -> str:
    """An id as it was before a spreadsheet took it for a number."""
    text = text.strip().lstrip("'").casefold()
    if number := re.fullmatch(r"(\d{1,3}(?:[,.\s']\d{3})+|\d+)(?:[.,]0{1,2})?", text):
        return re.sub(r"\D", "", number[1]).lstrip("0")
    return text


def read_roster(path: Path) -> list[Person]:
    rows = tables.read(path).rows
    found = [who for row in rows if (who := participant(row))]
    if found and squashed(rows[0][0] if rows[0] else "") not in {*NAMES, *IDS} - {"identifier"}:
        return found
    for start, row in enumerate(rows):
        header = [squashed(cell) for cell in row]
        if set(header) & {*NAMES, *LAST, *IDS}:
            # In a list of names alone, nobody puts quotes around "Quill, Ada".
            lines = [[",".join(row)] if len(header) == 1 else row for row in rows[start + 1 :]]
            people = (person(header, line) for line in lines)
            if not (found := [p for p in people if p.name and squashed(p.name) not in NOT_PEOPLE]):
                raise CourseError(f"{path} lists nobody.")
            return found
    raise CourseError(f'{path} needs a heading such as "student", "name", "username" or "id".')


def person(header: Sequence[str], row: Sequence[str]) -> Person:
    """One row's person, given the squashed headings."""
    cells = {name: cell.strip() for name, cell in zip(header, row, strict=False) if cell.strip()}

    def first(names: Iterable[str]) -> str:
        return next((cells[name] for name in names if name in cells), "")

    name = first(NAMES) or f"{first(FIRST)} {first(LAST)}".strip() or first(IDS)
    return Person(name, tuple(tidy_id(cells[name]) for name in IDS if name in cells))


def participant(row: Sequence[str]) -> Person | None:
    """The person on a line of a Moodle worksheet, in any language: "Participant 5501", a name."""
    if len(row) > 4 and row[1].strip() and (found := re.fullmatch(r"\D{3,}?(\d+)\s*", row[0])):
        return Person(row[1].strip(), (f"participant {found[1]}",))
    return None


def lms_key(receipt: Receipt) -> str:
    """A student's id as the LMS's own files give it. Moodle's is no id of the student's."""
    return f"participant {receipt.lms_id}" if receipt.lms == "Moodle" else tidy_id(receipt.lms_id)


def match(
    people: Sequence[Person], receipts: Sequence[Receipt], lms: str = ""
) -> dict[int, Receipt]:
    """Pair people, by position, with one chapter's receipts. Only a unique match counts.

    For work that came through the `lms` that lists these people, its ids decide, and no name does.
    """
    pairs: dict[int, Receipt] = {}

    def pair(
        theirs: Callable[[Person], Iterable[str]], ours: Callable[[Receipt], Iterable[str]]
    ) -> None:
        taken = {receipt.student for receipt in pairs.values()}
        owners, senders = defaultdict(set), defaultdict(list)
        for i in range(len(people)):
            for key in theirs(people[i]) if i not in pairs else ():
                owners[key].add(i)
        for receipt in receipts:
            for key in set(ours(receipt)) if receipt.student not in taken else ():
                senders[key].append(receipt)
        for key in sorted(owners.keys() & senders.keys() - {""}):
            (i, *rivals), (receipt, *others) = owners[key], senders[key]
            if not rivals and not others and i not in pairs and receipt.student not in taken:
                pairs[i] = receipt
                taken.add(receipt.student)

    def own(receipt: Receipt) -> bool:
        return bool(lms) and receipt.lms == lms

    pair(lambda p: p.ids[:1], lambda r: [lms_key(r)] if own(r) else [])
    pair(lambda p: [*p.ids, tidy_id(p.name)], lambda r: [] if own(r) else [tidy_id(r.student)])
    pair(lambda p: _spellings(p.name), lambda r: [] if own(r) else _spellings(r.name))
    if not lms:  # last, since a roster's ids may be of another kind
        pair(lambda p: p.ids[:1], lambda r: [lms_key(r)])
    return pairs


def present(roster: Sequence[Person], receipts: Sequence[Receipt]) -> dict[int, Receipt]:
    """Who on the roster has handed in. Namesakes who all have need not be told apart."""
    pairs = match(roster, receipts)
    taken = {receipt.student for receipt in pairs.values()}
    rest = [
        (receipt, _spellings(receipt.name)) for receipt in receipts if receipt.student not in taken
    ]
    unmatched = defaultdict(list)
    for i in (i for i in range(len(roster)) if i not in pairs):
        unmatched[squashed(roster[i].name)].append(i)
    for name, namesakes in unmatched.items():
        if len(theirs := [receipt for receipt, names in rest if name in names]) == len(namesakes):
            pairs.update(zip(namesakes, theirs, strict=True))
    return pairs


def _spellings(name: str) -> set[str]:
    """A name with the family name first or last, as Canvas's squashed "quillada" needs."""
    words = [squashed(word) for word in re.split(r"[\s,_]+", name)]
    return {"".join(words[i:] + words[:i]) for i in range(len(words))}
