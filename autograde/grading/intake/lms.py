"""Who sent each file, and when, from the names that each LMS gives them."""

import os.path
import re
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import PurePosixPath

from dateutil import parser

from autograde.archives import Entry
from autograde.notebook.reading import UnreadableError

# Each is matched against the first part of a path, which is a file or a folder.
PATTERNS = {
    "Blackboard": r"(?P<name>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>[^-]*\d{4},? \d{3,4}(\s?[AP]M)?)( - (?P<file>.+))?",
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(file|onlinetext)(_(?P<file>.*))?",
    "Canvas": r"(?P<name>.*?)_((?P<late>LATE)_)?(?P<id>\d+)_(\d+_(?P<file>.+)|text.html|link.html)",
}


@dataclass(frozen=True)
class Sender:
    name: str
    lms: str = ""
    id: str = ""


@dataclass(frozen=True)
class Upload:
    sender: Sender
    entry: Entry | None
    """None where the LMS recorded an attempt, which may have had no file."""
    filename: str
    time: datetime | None = None
    """Blackboard and Brightspace give local times, with no zone."""
    late: bool = False


def uploads(entries: Sequence[Entry], chapters: Container[str]) -> tuple[list[Upload], list[str]]:
    """Each student's files, and the names of files that belong to nobody."""
    found, strays = [], []
    for entry in _unwrapped(entries, chapters):
        if upload := _from_lms(entry):
            found.append(upload)
        elif len(entry.parts) > 1:
            found.append(Upload(Sender(entry.parts[0]), entry, "/".join(entry.parts[1:])))
        elif entry.parts[0].lower().endswith(".ipynb"):
            found.append(Upload(Sender(entry.parts[0][:-6]), entry, entry.parts[0]))
        elif entry.parts[0] != "index.html":  # Brightspace's own list
            strays.append(entry.parts[0])
    return _with_timestamps(_with_usernames(found)), strays


def _unwrapped(entries: Sequence[Entry], chapters: Container[str]) -> Sequence[Entry]:
    """Without the one folder that zipping a folder puts around everything."""
    while len({entry.parts[0] for entry in entries}) == 1 and not _from_lms(entries[0]):
        inner = [replace(entry, parts=entry.parts[1:]) for entry in entries]
        if not all(entry.parts for entry in inner) or any(e.parts[0] in chapters for e in inner):
            break
        nested = {entry.parts[0] for entry in inner if len(entry.parts) > 1}
        generic = entries[0].parts[0].casefold() in ("submitted", "submissions")
        if not (len(nested) > 1 or generic or any(map(_from_lms, inner))):
            break  # a single student's folder
        entries = inner
    return entries


def _from_lms(entry: Entry) -> Upload | None:
    for lms, pattern in PATTERNS.items():
        if match := re.fullmatch(pattern, entry.parts[0], re.IGNORECASE):
            said = {key: value or "" for key, value in match.groupdict().items()}
            if lms == "Canvas" and len(entry.parts) > 1:
                return None  # Canvas makes no folders
            filename = "/".join(filter(None, [said["file"], *entry.parts[1:]])) or entry.parts[0]
            sender = Sender(said["name"].strip() or said["id"], lms, said.get("id", ""))
            return Upload(sender, entry, filename, _time(said.get("time")), bool(said.get("late")))
    return None


def _time(text: str | None) -> datetime | None:
    """None, and never a guess, if the time is in a language or form that is not known."""
    text = re.sub(r"(\d{1,2})(\d\d)\s?([AP]M|)$", r"\1:\2 \3", (text or "").replace(",", ""))
    days = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
    forms = [f"{day} {clock}" for day in days for clock in ("%I:%M %p", "%H:%M")]
    for form in ("%Y-%m-%d-%H-%M-%S", *forms):
        with suppress(ValueError):
            return datetime.strptime(text.strip(), form)
    return None


def _with_usernames(found: list[Upload]) -> list[Upload]:
    """Blackboard joins the assignment's title and the username, and either may hold a "_"."""
    theirs = [upload for upload in found if upload.sender.lms == "Blackboard"]
    names = sorted({upload.sender.name for upload in theirs})
    title = os.path.commonprefix(names).rpartition("_")[0]
    if len(names) == 1:  # too long a name is only ugly, but too short a one may be someone else's
        title = title.partition("_")[0]
    usernames = {}
    for upload in filter(_is_receipt, theirs):
        assert upload.entry
        with suppress(UnreadableError):
            first_line = upload.entry.read().decode(errors="replace").partition("\n")[0]
            named = re.search(r"\(([^()]+)\)\s*$", first_line)
            if named and upload.sender.name.endswith(f"_{named[1]}"):
                usernames[upload.sender.name] = named[1]

    def renamed(upload: Upload) -> Upload:
        joined = upload.sender.name
        name = usernames.get(joined) or joined.removeprefix(f"{title}_")
        entry = None if _is_receipt(upload) else upload.entry
        return replace(upload, sender=Sender(name, "Blackboard", name), entry=entry)

    return [renamed(upload) if upload.sender.lms == "Blackboard" else upload for upload in found]


def _is_receipt(upload: Upload) -> bool:
    return bool(re.search(r"_attempt_[\d-]+\.txt$", upload.filename))


def _with_timestamps(found: list[Upload]) -> list[Upload]:
    """nbgrader keeps the time in a file beside the notebook. A student's upload never counts."""

    def folder(upload: Upload) -> tuple[Sender, PurePosixPath]:
        return upload.sender, PurePosixPath(upload.filename).parent

    times, rest = {}, []
    for upload in found:
        if upload.sender.lms or PurePosixPath(upload.filename).name != "timestamp.txt":
            rest.append(upload)
            continue
        assert upload.entry
        with suppress(UnreadableError, ValueError, OverflowError):
            text = upload.entry.read().decode("utf-8-sig").strip()
            # dateutil would fill a missing date from today, and drop a zone that it does not know.
            if re.fullmatch(r"\d{4}-\d\d-\d\d[ T][\d:.]+ ?(UTC|GMT|Z|[+-][\d:]+)?", text):
                time = parser.parse(text)
                times[folder(upload)] = time if time.tzinfo else time.replace(tzinfo=UTC)
    return [replace(upload, time=times.get(folder(upload), upload.time)) for upload in rest]
