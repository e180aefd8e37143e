"""A class's settings.toml: due dates and the late penalty."""

import math
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from autograde.errors import CourseError

TEMPLATE = """\
# This class's settings. After a change, run `course export` to bring the grades up to date.

# The zone of the due dates below, and of the times in Blackboard and Brightspace archives.
# time_zone = "America/New_York"

# Percent of a student's total that is taken off for each day, or part of a day, that they are late.
late_penalty_per_day = 0

# How long one cell or check may run. A whole notebook gets twenty times as long.
seconds_per_cell = 30

# With false, solution(...) shows nothing in the notebooks that `course release --class` makes.
show_solutions = true

[due]
# 07-ridge = "2027-03-01 23:59"

# Days late, set by hand: 0 for an extension, or the number that Canvas or Moodle shows, since
# their archives hold no times. Name each student as grades.csv does.
# [days_late.07-ridge]
# "Ada Quill" = 0
"""


@dataclass(frozen=True)
class Settings:
    time_zone: ZoneInfo | None = None
    late_penalty_per_day: float = 0
    seconds_per_cell: float = 30
    due: dict[str, datetime] = field(default_factory=dict)
    days_late: dict[str, dict[str, float]] = field(default_factory=dict)
    show_solutions: bool = True

    def lateness(self, student: str, chapter: str, handed_in: datetime | None) -> float | None:
        """Days late, or None if there is a due date but nothing says when the work came."""
        if student in self.days_late.get(chapter, {}):
            return self.days_late[chapter][student]
        if chapter not in self.due:
            return 0
        if handed_in is None:
            return None
        handed_in = handed_in if handed_in.tzinfo else handed_in.replace(tzinfo=self.time_zone)
        due = self.due[chapter]
        # Counted on the class's own clock, so a day ends at the same hour when the clocks change.
        return max(0, math.ceil((handed_in.astimezone(due.tzinfo) - due) / timedelta(days=1)))


def read(path: Path, chapters: Collection[str]) -> Settings:
    try:
        return _settings(tomllib.loads(path.read_text(encoding="utf-8-sig")), chapters)
    except ValueError as error:
        raise CourseError(f"{path}: {error}") from None


def _settings(raw: dict[str, Any], chapters: Collection[str]) -> Settings:
    if unknown := raw.keys() - vars(Settings()).keys():
        raise ValueError(f"there is no setting called {min(unknown)!r}.")
    due, days_late = (_table(raw.get(key, {}), key) for key in ("due", "days_late"))
    if unknown := (due.keys() | days_late.keys()) - set(chapters):
        raise ValueError(f"{min(unknown)!r} is not one of the chapters: {', '.join(chapters)}.")
    try:
        zone = ZoneInfo(str(raw["time_zone"])) if "time_zone" in raw else None
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{raw['time_zone']!r} is not a zone such as 'Europe/Paris'.") from None
    if due and zone is None:
        raise ValueError("a due date needs a time_zone.")
    if not isinstance(show := raw.get("show_solutions", True), bool):
        raise ValueError(f"show_solutions must be true or false, not {show!r}.")
    return Settings(
        zone,
        _number(raw.get("late_penalty_per_day", 0), "late_penalty_per_day", 0, 100),
        _number(raw.get("seconds_per_cell", 30), "seconds_per_cell", 1, 3600),
        {chapter: _moment(value, zone) for chapter, value in due.items()},
        {
            chapter: {
                student: _number(days, f"days_late for {student}", 0, 1000)
                for student, days in _table(table, f"days_late.{chapter}").items()
            }
            for chapter, table in days_late.items()
        },
        show,
    )


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} must be a table, headed [{name}].")
    return value


def _number(value: Any, name: str, least: float, most: float) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise ValueError(f"{name} must be a number from {least} to {most}, not {value!r}.")
    return value


def _moment(value: Any, zone: ZoneInfo | None) -> datetime:
    """A due date lasts to the end of the minute that it names, or else of the day."""
    text = str(value).strip()
    try:
        if len(text) <= len("2027-03-01"):
            moment = datetime.combine(date.fromisoformat(text), time(23, 59))
        else:
            moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f'{text!r} is not a date and time such as "2027-03-01 23:59".') from None
    moment = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    return moment if moment.second else moment.replace(second=59, microsecond=999_999)
