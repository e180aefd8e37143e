"""From a pile of files to one receipt per student and chapter."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from autograde import files
from autograde.errors import CourseError
from autograde.grading.intake.lms import Sender, Upload
from autograde.grading.intake.recognise import Found, Recogniser
from autograde.grading.store.assignment import Assignment
from autograde.grading.store.classroom import Classroom, safe_name
from autograde.grading.store.records import Receipt

Receipts = Mapping[tuple[str, str], Receipt]


def collect(
    room: Classroom,
    uploads: Sequence[Upload],
    assignments: Mapping[str, Assignment],
    known: Receipts,
    only: Sequence[str] = (),
) -> list[Receipt]:
    """Keep every original, choose the file to grade, and put it in `submitted/`."""
    recogniser = Recogniser(room, assignments)
    sent: dict[Sender, list[Found]] = defaultdict(list)
    for upload in uploads:
        sent[upload.sender] += recogniser.recognise(upload)
    recogniser.remember()
    solved = {assignments[f.chapter].solved for found in sent.values() for f in found if f.chapter}
    for found in sent.values():  # a zip of the whole repository brings the solutions along
        theirs = {file.chapter for file in found if file.digest not in solved}
        found[:] = [f for f in found if f.digest not in solved or f.chapter not in theirs]
    chapters = list(only) or _chapters_set(sent, list(assignments))
    labels, receipts = _labels(list(sent), chapters, known), []
    for sender, found in sent.items():
        for chapter in chapters:
            old = known.get((labels[sender], chapter))
            if not _is_meant(sender, found, chapter, chapters, old):
                continue
            blank = Receipt(labels[sender], chapter, sender.name, sender.lms, sender.id)
            receipt, chosen = _choose(replace(blank, supplied=not sender.lms), found, chapters)
            if receipt.digest in solved:
                receipt.warnings.append("This is the course's own solution notebook.")
            if merged := _merged(receipt, old):
                receipts.append(_file(room, merged, chosen))
    return receipts


def _chapters_set(sent: Mapping[Sender, list[Found]], known: Sequence[str]) -> list[str]:
    """The chapters that this batch is about. An LMS archive holds one assignment, so any other
    chapter in it is a slip or a passenger, and must not replace earlier work on that chapter."""
    every = [(sender, file) for sender, found in sent.items() for file in found]
    worked = {(sender, file.chapter) for sender, file in every if file.worked}
    readable = {(sender, file.chapter) for sender, file in every if file.chapter}
    named = {(sender, name) for sender, file in every for name in known if name in file.name}
    if not (from_lms := any(sender.lms for sender in sent)):
        busy = {sender for sender, _ in worked}
        worked |= {pair for pair in readable if pair[0] not in busy}
    if not (counts := Counter(chapter for _, chapter in worked or readable or named)):
        causes = [f" {file.problem}" for _, file in every[:3]]
        raise CourseError(
            f"None of these files is a chapter of this course.{''.join(causes)} "
            "To record them as unreadable, name the chapter with --chapter."
        )
    if not from_lms:
        return sorted(counts)
    if len(common := sorted(c for c, n in counts.items() if n > max(counts.values()) / 2)) > 1:
        raise CourseError(
            f"Many of these students sent work on each of {', '.join(common)}. "
            "Say which was set, with --chapter; repeat it if there were several."
        )
    return common


def _is_meant(
    sender: Sender,
    found: Sequence[Found],
    chapter: str,
    chapters: Sequence[str],
    old: Receipt | None,
) -> bool:
    """Whether a student's files are their hand-in for this chapter, readable or not."""
    broken = [file.name for file in found if file.problem]
    if any(f.worked and f.chapter == chapter for f in found) or any(chapter in n for n in broken):
        return True
    busy = any(file.worked and file.chapter in chapters for file in found)
    if any(file.chapter == chapter for file in found):
        return not (busy and old)  # a blank that came along with other work replaces nothing
    if len(chapters) == 1:
        return bool(sender.lms or broken)
    unplaced = [name for name in broken if not any(other in name for other in chapters)]
    return (
        not old
        and (not busy or any(".ipynb" in name for name in unplaced))
        and bool(unplaced or sender.lms)
    )


def _labels(
    senders: Sequence[Sender], chapters: Sequence[str], known: Receipts
) -> dict[Sender, str]:
    """What grades.csv calls each student: their name, with the LMS's id if two share it."""

    def identity(lms: str, id_: str, name: str) -> tuple[str, str, str]:
        return lms, id_, name if lms == "Moodle" else ""

    by_id = {identity(r.lms, r.lms_id, r.name): r for r in known.values()}
    by_folder = {safe_name(receipt.student): receipt.student for receipt in known.values()}
    claims: dict[tuple[str, str], set[str]] = defaultdict(set)
    for sender in senders:
        claims[sender.lms, sender.name].add(sender.id)
    for r in known.values():
        # Moodle gives a student a new id for each assignment.
        if r.lms != "Moodle" or r.chapter in chapters or r.student != r.name:
            claims[r.lms, r.name].add(r.lms_id)

    def label(sender: Sender) -> str:
        if not sender.lms:
            return by_folder.get(sender.name, sender.name)
        if seen := by_id.get(identity(sender.lms, sender.id, sender.name)):
            return seen.student
        shared = len(claims[sender.lms, sender.name]) > 1
        return f"{sender.name} ({sender.id})" if shared else sender.name

    return {sender: label(sender) for sender in senders}


def _choose(
    blank: Receipt, found: Sequence[Found], chapters: Sequence[str]
) -> tuple[Receipt, Found | None]:
    """The one file to grade, or a receipt that says why there is none."""
    own = [file for file in found if file.chapter == blank.chapter]
    own = [file for file in own if file.worked] or own
    others = [file.problem for file in found if file.problem]
    others += [
        f"{file.name} is chapter {file.chapter}, not {blank.chapter}."
        for file in found
        if file.chapter and file.chapter not in chapters and (file.worked or not own)
    ]

    def undecided(problem: str, among: Sequence[Found]) -> tuple[Receipt, None]:
        everything = files.digest(sorted(file.digest for file in found))
        return replace(blank, problem=problem, digest=everything, time=_time(among, max)), None

    if not own:
        return undecided(" ".join(others[:5]) or "The attempt has no file.", found)
    latest, notes = own, []
    if all(file.upload.time for file in own):
        latest = [file for file in own if _time([file], max) == _time(own, max)]
    if len({file.digest for file in latest}) > 1:
        names = " and ".join(file.name for file in latest[:5])
        problem = f"Which file should be graded? {names} differ, and nothing says which is later."
        return undecided(problem, latest)
    chosen = latest[0]
    if any(file.digest != chosen.digest for file in own):
        notes.append(f"Of {len(own)} files for this chapter, the latest was graded: {chosen.name}.")
    if chosen.name.rpartition("/")[2] != f"{blank.chapter}.ipynb" or ".zip/" in chosen.name:
        notes.append(f"{chosen.name} was recognised by its content.")
    warnings = [f"Not graded: {text}" for text in others if ".ipynb " in text]
    ignored = [file.name for file in found if file.problem and ".ipynb" not in file.name]
    notes += [f"Other files were left out: {', '.join(ignored[:5])}."] if ignored else []
    time = _time([file for file in own if file.digest == chosen.digest], min)
    receipt = replace(blank, digest=chosen.digest, time=time, marked_late=chosen.upload.late)
    return replace(receipt, notes=notes, warnings=warnings[:5]), chosen


def _time(found: Sequence[Found], pick: Callable[[list[datetime]], datetime]) -> str:
    known = [file.upload.time for file in found if file.upload.time]
    return pick(known).isoformat() if known else ""


def _merged(new: Receipt, old: Receipt | None) -> Receipt | None:
    """The receipt to store, or None if what is stored already supersedes it."""
    if old is None:
        return new
    crosses = new.supplied != old.supplied
    if new.key in old.settled and not old.problem and (new.problem or crosses):
        return None  # say, the archive again after the instructor has supplied a better file
    if new.digest == old.digest and not new.problem:
        if new.supplied and not new.time:
            return replace(old, path="")
        if old.time and (not new.time or _before(old, new)):
            new = replace(new, time=old.time)  # the same work is not made late by sending it again
    elif _before(new, old):
        return None
    if new.supplied and old.lms:  # it stands in for the upload, and is as late as that was
        new = replace(new, name=old.name, lms=old.lms, lms_id=old.lms_id)
        new = replace(new, time=new.time or old.time, marked_late=old.marked_late)
        new.notes.append("The instructor supplied this file.")
    return replace(new, settled=sorted({*old.settled, *[old.key] * bool(old.problem or crosses)}))


def _before(a: Receipt, b: Receipt) -> bool:
    first, second = a.handed_in, b.handed_in
    return bool(first and second and bool(first.tzinfo) == bool(second.tzinfo) and first < second)


def _file(room: Classroom, receipt: Receipt, chosen: Found | None) -> Receipt:
    """Give nbgrader the chosen file, under the name that it expects."""
    target = room.path("submitted", receipt.student, receipt.chapter)
    if chosen is None or chosen.path is None:
        return receipt
    if chosen.upload.entry and chosen.path == chosen.upload.entry.path:
        target = chosen.path  # it is in submitted/ already
    else:
        data = chosen.path.read_bytes()
        if target.is_file() and (present := target.read_bytes()) != data:
            room.keep_original(receipt.name, target.name, present)
        files.write(target, data)
    return replace(receipt, path=target.resolve().relative_to(room.root.resolve()).as_posix())
