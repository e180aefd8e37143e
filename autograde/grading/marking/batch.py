"""Grading whatever is out of date. Threads only wait on the children; this one does the rest."""

import time
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from tqdm import tqdm

from autograde import files
from autograde.errors import CourseError
from autograde.grading.marking import assess
from autograde.grading.store.assignment import Assignment
from autograde.grading.store.classroom import Classroom
from autograde.grading.store.gradebook import Gradebook
from autograde.grading.store.records import Assessment, Receipt
from autograde.notebook import reading
from autograde.notebook.cells import imports
from autograde.publishing.proof import Prover
from autograde.running.forker import Forker
from autograde.running.launch import cores, spawn

COMMIT_EVERY = 2
"""Seconds: about the most work that a kill can waste."""


def outdated(book: Gradebook, assignments: Mapping[str, Assignment]) -> list[Receipt]:
    room, graded, stale = book.room, book.fingerprints(), []
    for key, receipt in book.receipts().items():
        if receipt.chapter not in assignments:
            continue
        path = room.root / receipt.path
        if receipt.problem or not path.is_file():
            fresh = graded[key] == ""
        else:
            fresh = graded[key] == assignments[receipt.chapter].fingerprint(path.read_bytes())
            fresh = fresh and room.path("autograded", *key).is_file()
        stale += [] if fresh else [receipt]
    return stale


def grade(
    book: Gradebook,
    assignments: Mapping[str, Assignment],
    receipts: Sequence[Receipt],
    jobs: int | None,
    forker: Forker | None,
) -> list[tuple[str, str]]:
    """Run, judge and record. With no `forker`, there is no sandbox. Returns each fault that the
    model answers have shown up, with its chapter."""
    room, saved = book.room, time.monotonic()
    runnable = [receipt for receipt in receipts if not receipt.problem]
    done = [_unreadable(room, receipt, receipt.problem) for receipt in receipts if receipt.problem]
    chapters = [assignments[name] for name in sorted({receipt.chapter for receipt in runnable})]
    if forker:
        forker.prepare(sorted({line for work in chapters for line in imports(work.released)}))
    # More jobs than cores would stretch each one's clock, and could change a grade.
    jobs = min(jobs or cores(), cores())
    pool, launch = ThreadPoolExecutor(jobs), forker.launch if forker else spawn
    prover = Prover(launch, room.settings.seconds_per_cell)
    unsound: dict[str, dict[str, str]] = defaultdict(dict)

    def start(receipt: Receipt) -> tuple[Future[assess.Attempt], Receipt]:
        work = assignments[receipt.chapter]
        try:
            return pool.submit(assess.prepare(work, room.root / receipt.path, launch)), receipt
        except Exception as error:  # `_finish` deals with it, as with an error in the run
            failed: Future[assess.Attempt] = Future()
            failed.set_exception(error)
            return failed, receipt

    try:
        for work in (work for work in chapters if work.edition.is_edited):
            unsound[work.chapter] = prover.model_faults(work.edition, work.paper)
        finished = _as_completed(map(start, runnable), 4 * jobs)
        for future, receipt in tqdm(finished, total=len(runnable), leave=False, disable=None):
            done.append(
                _finish(assignments[receipt.chapter], receipt, future, unsound[receipt.chapter])
            )
            if time.monotonic() - saved > COMMIT_EVERY:
                book.record(done)
                done, saved = [], time.monotonic()
    finally:
        if forker:
            forker.stop()
        pool.shutdown(cancel_futures=True)
    book.record(done)
    return [(chapter, fault) for chapter, faults in unsound.items() for fault in faults.values()]


def _as_completed(
    started: Iterator[tuple[Future[assess.Attempt], Receipt]], window: int
) -> Iterator[tuple[Future[assess.Attempt], Receipt]]:
    """Only `window` at a time are started, so memory does not grow with the class."""
    waiting = dict(islice(started, window))
    while waiting:
        for future in wait(waiting, return_when=FIRST_COMPLETED).done:
            waiting.update(islice(started, 1))
            yield future, waiting.pop(future)


def _finish(
    work: Assignment, receipt: Receipt, future: Future[assess.Attempt], unsound: Container[str]
) -> tuple[Receipt, Assessment]:
    try:
        result, copy = assess.judge(work, future.result(), unsound)
    except reading.UnreadableError as error:
        return _unreadable(work.room, receipt, str(error))
    except FileNotFoundError:
        return _unreadable(work.room, receipt, f"{receipt.path} is gone from the class folder.")
    except (CourseError, OSError):
        raise  # the machine's trouble, which no student should pay for
    except Exception as error:
        return _unreadable(work.room, receipt, f"The grader could not handle this file: {error!r}.")
    files.write(work.room.path("autograded", receipt.student, receipt.chapter), reading.dumps(copy))
    return receipt, result


def _unreadable(room: Classroom, receipt: Receipt, problem: str) -> tuple[Receipt, Assessment]:
    room.path("autograded", receipt.student, receipt.chapter).unlink(missing_ok=True)
    return receipt, Assessment(problem=problem)
