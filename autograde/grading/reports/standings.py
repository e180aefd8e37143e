"""Each student's standing in a chapter, and grades.csv."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from autograde.grading.intake import people
from autograde.grading.store.classroom import safe_name
from autograde.grading.store.gradebook import Gradebook, Mark
from autograde.grading.store.records import GradedCell, Receipt
from autograde.grading.store.settings import Settings

COLUMNS = "student chapter auto_score auto_max manual_score manual_max penalty total status note"
UNTIMED = "The time of submission is not known, so no late penalty was applied."


@dataclass
class Standing:
    student: str
    chapter: str
    status: str
    receipt: Receipt | None = None
    items: list[GradedCell] = field(default_factory=list)
    marks: Mapping[str, Mark] = field(default_factory=dict)
    comments: Mapping[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    penalty: float = 0

    @property
    def scored(self) -> bool:
        return self.status in ("graded", "to-mark")

    def points(self, automatic: bool) -> tuple[float, float]:
        """Earned and available, for the checks or for the written answers."""
        items = [item for item in self.items if bool(item.verdict) == automatic]
        return sum(self.marks[item.id].points for item in items), sum(item.most for item in items)

    @property
    def total(self) -> float:
        return self.points(True)[0] + self.points(False)[0] - self.penalty

    @property
    def most(self) -> float:
        return sum(item.most for item in self.items)


def rows(
    book: Gradebook, chapter: str, receipts: Sequence[Receipt], roster: Sequence[people.Person]
) -> list[Standing]:
    marks, comments, found = book.marks(chapter), book.comments(chapter), []
    listed = people.present(roster, receipts)
    known = {receipt.student for receipt in listed.values()}
    for receipt in receipts:
        result, folder = book.result(receipt), safe_name(receipt.student)
        row = Standing(receipt.student, chapter, "unreadable", receipt)
        if not receipt.problem and result.fingerprint:
            row.items, row.marks, row.comments = result.items, marks[folder], comments[folder]
            row.notes = receipt.notes + result.notes
            row.warnings = receipt.warnings + result.warnings
            _settle(row, receipt, book.room.settings)
        else:
            row.warnings = [receipt.problem or result.problem or "Run `course grade` to finish."]
        if roster and receipt.student not in known:
            row.warnings.append("Matches nobody on the roster, or more than one person.")
        found.append(row)
    found += [
        Standing(
            person.name, chapter, "missing", warnings=["On the roster, but no file was found."]
        )
        for i, person in enumerate(roster)
        if i not in listed
    ]
    return sorted(found, key=lambda row: row.student.casefold())


def _settle(row: Standing, receipt: Receipt, settings: Settings) -> None:
    waiting = [item for item in row.items if row.marks[item.id].waiting]
    row.status = "to-mark" if waiting else "graded"
    if changed := [i.id for i in waiting if row.marks[i.id].by_hand or i.points is not None]:
        row.warnings.append(f"Changed since they were marked: {', '.join(changed)}.")
    days = settings.lateness(row.student, row.chapter, receipt.handed_in)
    by_hand = row.student in settings.days_late.get(row.chapter, {})
    if days:
        share = min(days * settings.late_penalty_per_day, 100)
        row.penalty = round(max(row.total, 0) * share / 100, 2)
        row.notes.append(f"{days:g} {'day' if days == 1 else 'days'} late: {share:g}% off.")
    elif receipt.marked_late and not by_hand:
        row.warnings.append("Canvas marks it late but gives no time, so no penalty was applied.")
    elif days is None and receipt.lms != "Canvas":
        row.notes.append(UNTIMED)


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def as_csv(rows: Iterable[Standing]) -> str:
    """The lines of grades.csv, without its heading."""
    text = io.StringIO()
    for row in rows:
        figures = [*row.points(True), *row.points(False), row.penalty, row.total]
        scores = [number(value) if row.scored else "" for value in figures]
        student, note = map(_inert, (row.student, " ".join(row.warnings + row.notes)))
        csv.writer(text).writerow([student, row.chapter, *scores, row.status, note])
    return text.getvalue()


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits lines at semicolons."""
    text = " ".join(text.split())
    for sign in "=+-@":
        text = text.replace(f";{sign}", f"; '{sign}")
    return f"'{text}" if text.startswith(tuple("=+-@")) else text
