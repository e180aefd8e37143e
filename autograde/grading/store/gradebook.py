"""nbgrader's gradebook, with one more table for our receipts and results.

A result and its grades are committed together, so a kill never leaves one without the other. The
rows are made through nbgrader's models: its `Gradebook` methods commit once per cell.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.utils import parse_utc
from sqlalchemy import text

from autograde.grading.store.assignment import Assignment
from autograde.grading.store.classroom import COURSE_ID, Classroom, safe_name
from autograde.grading.store.records import ASSESSMENT, Assessment, Receipt
from autograde.notebook.cells import grade_id, is_answer, nbgrader

SCHEMA = """
CREATE TABLE IF NOT EXISTS course_records (
    student TEXT, chapter TEXT, receipt TEXT NOT NULL, result TEXT, PRIMARY KEY (student, chapter)
);
CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) NOT NULL);
"""
MARKS = """
SELECT work.student_id, cell.name, {columns} FROM "{table}" AS mark
JOIN base_cell AS cell ON cell.id = mark.cell_id
JOIN submitted_notebook AS copy ON copy.id = mark.notebook_id
JOIN submitted_assignment AS work ON work.id = copy.assignment_id
JOIN assignment ON assignment.id = work.assignment_id WHERE assignment.name = :chapter
"""


@dataclass(frozen=True)
class Mark:
    """A grade as it stands, after anything that a marker has done."""

    points: float
    by_hand: bool
    waiting: bool


@contextmanager
def opened(room: Classroom) -> Iterator["Gradebook"]:
    path = room.root.resolve() / "gradebook.db"
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.executescript(SCHEMA)
        # nbgrader would find this out by running `alembic`, which may not be on the PATH.
        if not raw.execute("SELECT 1 FROM alembic_version").fetchone():
            raw.execute("INSERT INTO alembic_version VALUES (?)", [_schema_version()])
    with api.Gradebook(f"sqlite:///{path}", COURSE_ID) as gradebook:
        for table in ("grade", "comment"):
            index = f'CREATE INDEX IF NOT EXISTS {table}_by_notebook ON "{table}" (notebook_id)'
            gradebook.db.execute(text(index))
        gradebook.db.commit()
        yield Gradebook(room, gradebook.db, path)


def _schema_version() -> str:
    from alembic.script import ScriptDirectory
    from nbgrader.dbutil import ALEMBIC_DIR

    return str(ScriptDirectory(ALEMBIC_DIR).get_current_head())


class Gradebook:
    def __init__(self, room: Classroom, session: Any, path: Path) -> None:
        self.room, self.db, self.path = room, session, path

    def _rows(self, query: str, **values: Any) -> Any:
        return self.db.execute(text(query), values)

    def receipts(self) -> dict[tuple[str, str], Receipt]:
        rows = self._rows("SELECT student, chapter, receipt FROM course_records ORDER BY 2, 1")
        return {(student, chapter): Receipt(**json.loads(data)) for student, chapter, data in rows}

    def save_receipts(self, receipts: Iterable[Receipt]) -> None:
        upsert = """INSERT INTO course_records (student, chapter, receipt) VALUES (:s, :c, :r)
            ON CONFLICT DO UPDATE SET receipt = excluded.receipt"""
        if rows := [{"s": r.student, "c": r.chapter, "r": json.dumps(vars(r))} for r in receipts]:
            self.db.execute(text(upsert), rows)
        self.db.commit()

    def fingerprints(self) -> dict[tuple[str, str], str]:
        query = "SELECT student, chapter, json_extract(result, '$.fingerprint') FROM course_records"
        return {(student, chapter): found for student, chapter, found in self._rows(query)}

    def result(self, receipt: Receipt) -> Assessment:
        query = "SELECT result FROM course_records WHERE student = :s AND chapter = :c"
        data = self._rows(query, s=receipt.student, c=receipt.chapter).scalar()
        return ASSESSMENT.validate_python(json.loads(data)) if data else Assessment()

    def marks(self, chapter: str) -> dict[str, dict[str, Mark]]:
        """By student folder, then by grade id."""
        columns = "auto_score, manual_score, extra_credit, needs_manual_grade"
        found: dict[str, dict[str, Mark]] = defaultdict(dict)
        query = MARKS.format(columns=columns, table="grade")
        for student, cell, auto, manual, extra, waiting in self._rows(query, chapter=chapter):
            points = (manual if manual is not None else auto or 0) + (extra or 0)
            found[student][cell] = Mark(points, manual is not None, bool(waiting))
        return found

    def comments(self, chapter: str) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = defaultdict(dict)
        query = (
            MARKS.format(columns="manual_comment", table="comment") + " AND manual_comment != ''"
        )
        for student, cell, comment in self._rows(query, chapter=chapter):
            found[student][cell] = comment
        return found

    def sync(self, assignments: Mapping[str, Assignment]) -> None:
        """Make the gradebook's cells those of the chapters. nbgrader refuses to, once there are
        submissions."""
        present = {row.name: row for row in self.db.query(api.Assignment)}
        for chapter, work in assignments.items():
            row = present.get(chapter) or api.Assignment(chapter, course_id=COURSE_ID)
            due = self.room.settings.due.get(chapter)
            row.duedate = due and due.astimezone(UTC).replace(tzinfo=None)
            self.db.add(row)
            if not row.notebooks:
                kernel = json.dumps(work.released["metadata"]["kernelspec"])
                row.notebooks.append(api.Notebook(name=chapter, kernelspec=kernel))
            self._sync_cells(row.notebooks[0], work)
        self.db.commit()

    def _sync_cells(self, notebook: Any, work: Assignment) -> None:
        cells = [cell for cell in work.released["cells"] if grade_id(cell)]
        checksums = {grade_id(cell): nbgrader(cell).get("checksum") for cell in cells}
        if {row.name: row.checksum for row in notebook.source_cells} == checksums:
            return  # a checksum covers a cell's kind, text and points
        if notebook.submissions:
            self._back_up()
        wanted: dict[tuple[type, str], dict[str, Any]] = {}
        for cell in cells:
            name, said, kind = grade_id(cell), nbgrader(cell), {"cell_type": cell["cell_type"]}
            source = {"source": cell["source"], "checksum": checksums[name]}
            wanted[api.SourceCell, name] = kind | source | {"locked": bool(said.get("locked"))}
            if is_answer(cell):
                wanted[api.SolutionCell, name] = {}
            if said.get("grade") or said.get("task"):
                model = api.TaskCell if said.get("task") else api.GradeCell
                wanted[model, name] = kind | {"max_score": float(said["points"])}
        rows = {(type(row), row.name): row for row in notebook._base_cells + notebook.source_cells}
        for key in rows.keys() - wanted.keys():
            if key[0] is not api.SourceCell:
                for table in (api.Grade, api.Comment):
                    self.db.query(table).filter(table.cell_id == rows[key].id).delete()
            self.db.delete(rows[key])
        for (model, name), values in wanted.items():
            row = rows.get((model, name)) or model(name=name, notebook=notebook)
            for column, value in values.items():
                setattr(row, column, value)
            self.db.add(row)

    def _back_up(self) -> None:
        """Dropping an exercise drops its marks, so they are kept here."""
        copy = self.room.root / "backups" / f"gradebook-{datetime.now():%Y%m%d-%H%M%S-%f}.db"
        copy.parent.mkdir(exist_ok=True)
        with (
            closing(sqlite3.connect(self.path)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)

    def record(self, results: Sequence[tuple[Receipt, Assessment]]) -> None:
        """Reset the automatic scores. Manual marks and comments stay, flagged if out of date."""
        notebooks = {row.name: row for row in self.db.query(api.Notebook)}
        folders = {safe_name(receipt.student) for receipt, _ in results}
        folders -= {folder for (folder,) in self.db.query(api.Student.id)}
        self.db.add_all(api.Student(id=folder) for folder in folders)
        with self.db.no_autoflush:
            for receipt, result in results:
                before = self.result(receipt)
                copy = self._submission(receipt, notebooks[receipt.chapter])
                if result.problem:
                    result.items = before.items  # to tell, later, which answers have changed
                    for grade in copy.grades:
                        grade.auto_score = None
                else:
                    self._grade(copy, notebooks[receipt.chapter], before, result)
        update = "UPDATE course_records SET result = :r WHERE student = :s AND chapter = :c"
        for receipt, result in results:
            self._rows(
                update, r=json.dumps(result, default=vars), s=receipt.student, c=receipt.chapter
            )
        self.db.commit()

    def _submission(self, receipt: Receipt, notebook: Any) -> Any:
        match = {"student_id": safe_name(receipt.student), "assignment_id": notebook.assignment_id}
        work = self.db.query(api.SubmittedAssignment).filter_by(**match).first()
        work = work or api.SubmittedAssignment(**match)
        # Formgrader asks for a regrade unless this agrees with nbgrader's own file.
        folder = self.room.path("submitted", receipt.student, receipt.chapter).parent
        with suppress(OSError, ValueError, OverflowError):
            work.timestamp = parse_utc((folder / "timestamp.txt").read_text("utf-8-sig").strip())
        if not work.notebooks:
            work.notebooks.append(api.SubmittedNotebook(notebook_id=notebook.id))
        self.db.add(work)
        return work.notebooks[0]

    def _grade(self, copy: Any, notebook: Any, before: Assessment, result: Assessment) -> None:
        grades = {grade.cell_id: grade for grade in copy.grades}
        comments = {comment.cell_id: comment for comment in copy.comments}
        notes = {}
        for cell in notebook.solution_cells + notebook.task_cells:
            if cell.id not in comments:
                copy.comments.append(api.Comment(cell_id=cell.id))
            else:
                notes[cell.name] = comments[cell.id].manual_comment
        cell_ids = {cell.name: cell.id for cell in notebook.grade_cells + notebook.task_cells}
        earlier = {item.id: (item.answer, item.most) for item in before.items}
        for item in result.items:
            if not (grade := grades.get(cell_ids[item.id])):
                copy.grades.append(grade := api.Grade(cell_id=cell_ids[item.id]))
            by_hand = grade.manual_score is not None
            touched = by_hand or grade.extra_credit or notes.get(item.answer_id)
            now = (item.answer, item.most)
            outdated = touched and (grade.needs_manual_grade or earlier.get(item.id, now) != now)
            grade.auto_score = item.points
            grade.needs_manual_grade = bool(outdated or (item.points is None and not by_hand))
            copy.flagged = bool(copy.flagged or (outdated and earlier.get(item.id, now) != now))

    def save_penalties(self, chapter: str, penalties: Mapping[str, float]) -> None:
        """So that nbgrader's own export agrees with grades.csv."""
        update = """UPDATE submitted_notebook SET late_submission_penalty = :p
            WHERE coalesce(late_submission_penalty, 0) != :p AND assignment_id IN (
                SELECT work.id FROM submitted_assignment AS work
                JOIN assignment ON assignment.id = work.assignment_id
                WHERE assignment.name = :c AND work.student_id = :s)"""
        if rows := [{"p": p, "c": chapter, "s": safe_name(s)} for s, p in penalties.items()]:
            self.db.execute(text(update), rows)
        self.db.commit()
