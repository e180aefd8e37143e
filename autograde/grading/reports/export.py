"""Filling in the gradebook file that Canvas or Moodle exported. The rest of it stays as it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograde import files
from autograde.course import number_and_name
from autograde.errors import CourseError
from autograde.grading.intake import people, tables
from autograde.grading.reports.standings import Standing, number

UNCLEAR = -1.0
"""In place of a maximum that the file should give, but does not."""


@dataclass
class Sheet:
    """Where things are in an LMS's file."""

    lms: str
    header: list[str]
    lines: list[list[str]]
    people: list[people.Person]
    maxima: dict[int, float | None]
    """Each column that can take grades, with the points that it is out of."""


@dataclass
class Filled:
    column: str
    chapter: str
    count: int = 0
    out_of: float = 0
    replaced: int = 0
    left_out: list[tuple[str, str]] = field(default_factory=list)


def fill(
    source: Path,
    target: Path,
    chapters: Mapping[str, Sequence[Standing]],
    column: str | None = None,
) -> list[Filled]:
    table = tables.read(source)
    sheet = _canvas(table.rows) or _moodle(table.rows, column)
    if sheet is None:
        raise CourseError(
            f"{source} is neither a Canvas gradebook, with columns Student and ID, nor a Moodle "
            "grading worksheet, whose rows start with an identifier such as Participant 5501."
        )
    marks = (line[i] for line in table.rows for i in range(len(line)) if i >= min(sheet.maxima))
    comma = any(re.fullmatch(r"\s*\d+,\d{1,2}\s*", cell) for cell in marks)
    filled = [
        _fill(sheet, index, chapter, chapters[chapter], comma)
        for chapter, index in _columns(sheet, chapters, column).items()
    ]
    for done in filled:
        if done.replaced and not column and not _has_its_ids(sheet, chapters[done.chapter]):
            raise CourseError(
                f"{done.column!r} already holds other marks for {done.replaced} of these students. "
                f"If it is the column for {done.chapter}, name it with --column to replace them."
            )
    files.write(target, table.to_bytes())
    return filled


def _canvas(rows: list[list[str]]) -> Sheet | None:
    for start, row in enumerate(rows):
        header = [people.squashed(cell) for cell in row]
        if {"student", "id"} <= set(header):
            lines = [_padded(line, row) for line in rows[start + 1 :] if any(line)]
            everyone = [(line, people.person(header, line)) for line in lines]
            points = [ln for ln, who in everyone if people.squashed(who.name) == "pointspossible"]
            real = [
                (line, who)
                for line, who in everyone
                if who.name and people.squashed(who.name) not in people.NOT_PEOPLE
            ]
            columns = [i for i, cell in enumerate(row) if re.search(r"\(\d+\)\s*$", cell)]
            if not columns:
                raise CourseError("This gradebook has no assignment column, such as Ridge (1234).")
            maxima = {i: (_value(points[0][i]) or UNCLEAR) if points else None for i in columns}
            return Sheet("Canvas", row, [ln for ln, _ in real], [who for _, who in real], maxima)
    return None


def _moodle(rows: list[list[str]], column: str | None) -> Sheet | None:
    """Its headings are translated, so the columns are known by what is in them."""
    found = {i: who for i, row in enumerate(rows) if (who := people.participant(row))}
    if not found or not (above := [row for row in rows[: min(found)] if any(row)]):
        return None
    header, everyone = above[-1], list(found.values())
    lines = [_padded(rows[i], header) for i in found]
    # The maximum grade is the same number on every line, and stands just after the grade.
    constant = {
        i: _value(lines[0][i])
        for i in range(2, len(header))
        if len({_value(line[i]) for line in lines}) == 1 and _value(lines[0][i])
    }
    maxima = {
        i - 1: most
        for i, most in constant.items()
        if i + 1 not in constant
        and all(not ln[i - 1].strip() or _value(ln[i - 1]) is not None for ln in lines)
    }
    named = [
        i
        for i, cell in enumerate(header)
        if people.squashed(cell) == people.squashed(column or "grade")
    ]
    if named:
        maxima = {named[0]: constant.get(named[0] + 1, UNCLEAR)}
    if not maxima:
        raise CourseError(f"Name the grade column with --column. There are: {', '.join(header)}.")
    return Sheet("Moodle", header, lines, everyone, maxima)


def _padded(line: list[str], header: list[str]) -> list[str]:
    line += [""] * (len(header) - len(line))
    return line


def _value(cell: str) -> float | None:
    found = re.fullmatch(r"\d+([.,]\d+)?", cell.strip())
    return float(found[0].replace(",", ".")) if found else None


def _columns(
    sheet: Sheet, chapters: Mapping[str, Sequence[Standing]], column: str | None
) -> dict[str, int]:
    """Which column each chapter goes into."""
    columns, names = list(sheet.maxima), list(chapters)
    listed = "; ".join(sheet.header[i] for i in columns)
    if column and sheet.lms == "Canvas":
        exact = [i for i in columns if sheet.header[i].strip() == column.strip()]
        columns = exact or [i for i in columns if column.casefold() in sheet.header[i].casefold()]
    names = [name for name in names if _has_its_ids(sheet, chapters[name])] or names
    if len(columns) == 1 and len(names) == 1:
        return {names[0]: columns[0]}
    titled = {name: [i for i in columns if _is_about(sheet.header[i], name)] for name in names}
    pairs = {name: found[0] for name, found in titled.items() if len(found) == 1}
    if (
        not pairs
        or len(set(pairs.values())) < len(pairs)
        or any(len(f) > 1 for f in titled.values())
    ):
        raise CourseError(
            "Say which chapter goes into which column, with --chapter and --column. "
            f"Chapters: {', '.join(names)}. Columns: {listed}."
        )
    return pairs


def _has_its_ids(sheet: Sheet, rows: Sequence[Standing]) -> bool:
    """Moodle's participant ids belong to one assignment, so they show which a worksheet is for."""
    ids = {person.ids[0] for person in sheet.people} if sheet.lms == "Moodle" else set()
    return any(row.receipt and people.lms_key(row.receipt) in ids for row in rows)


def _is_about(heading: str, chapter: str) -> bool:
    digits, name = number_and_name(chapter)
    numbered = digits and re.search(rf"\bch(apter)?\W*0?{int(digits)}\b", heading, re.IGNORECASE)
    # "quiz-1" is not "Quiz 12", nor "Quiz (1234)".
    title = people.squashed(re.sub(r"\(\d+\)\s*$", "", heading))
    return bool(numbered or re.search(rf"{re.escape(people.squashed(name))}(?!(?<=\d)\d)", title))


def _fill(sheet: Sheet, index: int, chapter: str, rows: Sequence[Standing], comma: bool) -> Filled:
    filled, most = Filled(sheet.header[index], chapter), sheet.maxima[index]
    handed_in = {row.student: row for row in rows if row.receipt}
    receipts = [row.receipt for row in rows if row.receipt]
    if most == UNCLEAR:
        raise CourseError(
            f"The file does not say clearly how many points {filled.column!r} is out of."
        )
    pairs = people.match(sheet.people, receipts, sheet.lms)
    for i, person in enumerate(sheet.people):
        row = handed_in.pop(pairs[i].student) if i in pairs else None
        if row is None:
            filled.left_out.append((person.name, "No submission matches this line."))
        elif row.status != "graded":
            filled.left_out.append(
                (person.name, f"Not filled in, because its status is {row.status}.")
            )
        else:
            filled.out_of = most or row.most
            points, before = (
                number(row.total * filled.out_of / (row.most or 1)),
                sheet.lines[i][index],
            )
            filled.replaced += bool(before.strip()) and _value(before) != float(points)
            sheet.lines[i][index] = points.replace(".", ",") if comma else points
            filled.count += 1
    filled.left_out += [(name, "No line of the file matches this student.") for name in handed_in]
    return filled
