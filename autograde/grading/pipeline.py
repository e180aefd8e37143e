"""The instructor's whole job, in order. Every step can be run again at no cost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from autograde import archives, files
from autograde.course import Course
from autograde.errors import CourseError
from autograde.grading.intake import lms, people
from autograde.grading.intake.collect import collect
from autograde.grading.marking import batch
from autograde.grading.reports import pages, standings
from autograde.grading.store import classroom, gradebook
from autograde.grading.store.assignment import Assignment, assignments
from autograde.grading.store.records import Receipt
from autograde.notebook.cells import title
from autograde.publishing.editions import Edition
from autograde.publishing.release import hand_out
from autograde.running.forker import Forker, require_sandbox


@dataclass
class Summary:
    run: int = 0
    """How many notebooks were run this time."""
    statuses: dict[str, Counter[str]] = field(default_factory=dict)
    attention: list[tuple[str, str]] = field(default_factory=list)
    """Who, and why."""


@dataclass
class Grader:
    book: gradebook.Gradebook
    assignments: dict[str, Assignment]
    refused: dict[str, str]
    """Why each of the class's other chapters cannot be released."""
    trust: bool
    stack: ExitStack
    summary: Summary = field(default_factory=Summary)
    forker: Forker | None = None

    @property
    def room(self) -> classroom.Classroom:
        return self.book.room

    def take_in(
        self, entries: Sequence[archives.Entry], chapters: Sequence[str] = ()
    ) -> list[Receipt]:
        for chapter in (name for name in self.refused if self.room.released(name).is_file()):
            raise CourseError(self.refused[chapter])  # these files may be that chapter
        uploads, strays = lms.uploads(entries, self.assignments)
        if not uploads:
            raise CourseError(
                "Found no submissions. Give an LMS's archive, or a folder of students' folders."
            )
        self.summary.attention += [
            (name, "This file is in no student's folder.") for name in strays
        ]
        only = sorted(set(map(self.room.chapter_named, chapters)))
        receipts = collect(self.room, uploads, self.assignments, self.book.receipts(), only)
        self.book.save_receipts(receipts)
        return receipts

    def outdated(self) -> list[Receipt]:
        return batch.outdated(self.book, self.assignments)

    def grade(self, receipts: Sequence[Receipt], jobs: int | None = None) -> None:
        running = sum(not receipt.problem for receipt in receipts)
        forker = self.start_sandbox() if running else None
        self.summary.attention += batch.grade(self.book, self.assignments, receipts, jobs, forker)
        self.summary.run, self.forker = self.summary.run + running, None

    def start_sandbox(self) -> Forker | None:
        """Calling this early lets the libraries load while the files are taken in."""
        if not self.trust and not self.forker:
            require_sandbox([self.room.root, Course.installed().root / "solutions"])
            self.forker = self.stack.enter_context(Forker())
        return self.forker

    def chapters(self) -> Iterator[tuple[str, list[standings.Standing]]]:
        """Each chapter that has submissions, with everybody's standing in it."""
        path = self.room.root / "roster.csv"
        roster = people.read_roster(path) if path.is_file() else []
        receipts = self.book.receipts().values()
        for chapter in self.assignments:
            if own := [receipt for receipt in receipts if receipt.chapter == chapter]:
                yield chapter, standings.rows(self.book, chapter, own, roster)

    def publish(self) -> Summary:
        """Write grades.csv, the feedback and the report from what the gradebook holds."""
        table, sections = ",".join(standings.COLUMNS.split()) + "\r\n", []
        for chapter, rows in self.chapters():
            heading = title(self.assignments[chapter].released) or chapter
            for row in (row for row in rows if row.receipt):
                page = self.room.path("feedback", row.student, chapter, ".html")
                files.write(page, pages.feedback(row, heading))
            self.book.save_penalties(chapter, {r.student: r.penalty for r in rows if r.receipt})
            table += standings.as_csv(rows)
            sections.append(pages.summary(rows, heading))
            self._summarise(chapter, rows)
        files.write(self.room.root / "report.html", pages.report(sections))
        # Without the byte-order mark, Excel garbles every name that is not ASCII.
        encoding = "ascii" if table.isascii() else "utf-8-sig"
        files.write(self.room.root / "grades.csv", table.encode(encoding, errors="replace"))
        return self.summary

    def _summarise(self, chapter: str, rows: Sequence[standings.Standing]) -> None:
        summary, settings = self.summary, self.room.settings
        summary.statuses[chapter] = Counter(row.status for row in rows)
        summary.attention += [
            (f"{row.student}, {chapter}", " ".join(row.warnings)) for row in rows if row.warnings
        ]
        for name in settings.days_late.get(chapter, {}).keys() - {row.student for row in rows}:
            summary.attention.append(
                (name, f"Has days_late for {chapter}, but no row in grades.csv.")
            )
        if untimed := [row for row in rows if standings.UNTIMED in row.notes]:
            why = (
                "have no time, so no late penalty. Set days_late in settings.toml where it is due."
            )
            summary.attention.append((chapter, f"{len(untimed)} submissions {why}"))


@contextmanager
def grader(root: Path, create: bool = False, trust: bool = False) -> Iterator[Grader]:
    with (
        classroom.opened(root, create) as room,
        gradebook.opened(room) as book,
        ExitStack() as stack,
    ):
        found, refused = assignments(room)
        # An unfinished assignment holds nothing else up, unless there are grades on it.
        for _, chapter in (key for key in book.receipts() if key[1] in refused):
            raise CourseError(refused[chapter])
        _put_out(book, found)
        yield Grader(book, found, refused, trust, stack, Summary(attention=list(refused.items())))


def _put_out(book: gradebook.Gradebook, found: Mapping[str, Assignment]) -> None:
    for work in found.values():
        work.edition.write()
    book.sync(found)


def release(root: Path, chapters: Sequence[str] = ()) -> list[Edition]:
    """Write the class's `notebooks/` and its handout, or nothing. Returns what the handout holds:
    whatever students lack of the `chapters`, or else of all."""
    with classroom.opened(root, create=True) as room, gradebook.opened(room) as book:
        (found, refused), only = assignments(room), set(map(room.chapter_named, chapters))
        if causes := [cause for name, cause in refused.items() if name in only or not only]:
            raise CourseError("\n".join(causes))
        editions = [found[name].edition for name in sorted(only or found)]
        editions = hand_out(room, editions, room.seed, room.settings.seconds_per_cell)
        _put_out(book, found)
        return editions


def grade(
    source: Path | None,
    root: Path,
    jobs: int | None = None,
    trust: bool = False,
    roster: Path | None = None,
    chapters: Sequence[str] = (),
) -> Summary:
    """Take in `source`, if there is one, and bring everything in the class folder up to date."""
    if roster:
        people.read_roster(roster)
    if source and not trust:
        require_sandbox([root, source, Course.installed().root / "solutions"])
    if source and (source / "submitted").is_dir() and (source / "nbgrader_config.py").is_file():
        source /= "submitted"
    with archives.entries(source, skip=root) as entries, grader(root, bool(source), trust) as job:
        if roster:
            files.write(root / "roster.csv", roster.read_bytes())
        if source:
            job.start_sandbox()
            job.take_in(entries, chapters)
        job.grade(job.outdated(), jobs)
        return job.publish()
