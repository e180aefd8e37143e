"""What is known about one student's chapter. Both records are stored as JSON in the gradebook."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import TypeAdapter

from autograde.checking.verdict import Verdict


@dataclass
class Receipt:
    """What was handed in."""

    student: str
    chapter: str
    name: str
    lms: str = ""
    lms_id: str = ""
    path: str = ""
    """The file to grade, within the class folder. Empty if there is a `problem`."""
    digest: str = ""
    """Of the file's cells or, if there is a problem, of all that was handed in."""
    time: str = ""
    marked_late: bool = False
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Notes that need the instructor's attention."""
    supplied: bool = False
    """It came in a plain folder, and so from the instructor's hands, not from an LMS."""
    settled: list[str] = field(default_factory=list)
    """The `key` of each earlier problem, and of each file from the other kind of source, that has
    been replaced. Seeing one of them again undoes nothing."""

    @property
    def key(self) -> str:
        return f"supplied {self.digest}" if self.supplied else self.digest

    @property
    def handed_in(self) -> datetime | None:
        return datetime.fromisoformat(self.time) if self.time else None


@dataclass
class GradedCell:
    """One graded cell."""

    id: str
    heading: str
    most: float
    points: float | None
    """None where a person must give the points."""
    answer_id: str
    answer: str
    """Sanitised HTML."""
    verdict: Verdict | None = None
    """None for an answer that is marked by hand."""


@dataclass
class Assessment:
    """What came of running it."""

    fingerprint: str = ""
    items: list[GradedCell] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    problem: str = ""


ASSESSMENT = TypeAdapter(Assessment)
