"""Running a plan in a child process, and starting again when a statement hangs or kills it."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import IO, Any, Self

from autograde.errors import CourseError
from autograde.running.plan import Step

MOST_LINE = 8_000_000
MOST_REPORTED = 64_000_000
START_SECONDS = 300
ENVIRONMENT = {
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then runs in the one process
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


@dataclass(frozen=True)
class Child:
    job: IO[bytes]
    reports: IO[bytes]
    kill: Callable[[], None]


Launcher = Callable[[str], AbstractContextManager[Child]]
"""Starts a child in a scratch folder, and makes sure that it is gone afterwards."""


@dataclass
class Transcript:
    reports: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By cell id. Untrusted: the child wrote them."""
    stopped: dict[str, str] = field(default_factory=dict)
    """Why a cell was cut short, by cell id."""
    out_of_time: bool = False


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def spawn(scratch: str) -> Iterator[Child]:
    """A new interpreter with no sandbox, for code that its runner trusts."""
    command = [sys.executable, "-P", "-m", "autograde.running.child"]
    environment = os.environ | ENVIRONMENT | {"IPYTHONDIR": scratch}
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=nowhere, cwd=scratch, env=environment
    ) as process:
        assert process.stdin and process.stdout
        try:
            yield Child(process.stdin, process.stdout, process.kill)
        finally:
            process.kill()


def run(steps: list[Step], seed: int, launch: Launcher, seconds: float) -> Transcript:
    """Run each step for at most `seconds`, and all of them for at most twenty times that."""
    return _Supervisor(steps, seed, launch, seconds).run()


class _Supervisor:
    def __init__(self, steps: list[Step], seed: int, launch: Launcher, seconds: float) -> None:
        self.steps, self.seed, self.launch, self.seconds = steps, seed, launch, seconds
        self.time_left, self.room = 20 * seconds, MOST_REPORTED
        self.skip: dict[str, list[int]] = {}
        self.dropped: set[str] = set()
        self.result = Transcript()

    def run(self) -> Transcript:
        while not self._attempt():
            if self.time_left <= 0 or self.room <= 0:
                self.result.out_of_time = True
                break
        return self.result

    def _attempt(self) -> bool:
        """One child. Code runs again to rebuild the state; exercises are observed only once."""
        steps = [
            step
            for step in self.steps
            if step.cell not in self.dropped
            and not (step.exercise and step.cell in self.result.reports)
        ]
        job = {
            "seed": self.seed,
            "exercises": sorted({step.exercise for step in steps} - {""}),
            "steps": [vars(step) | {"skip": self.skip.get(step.cell, [])} for step in steps],
        }
        with (
            tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as scratch,
            self.launch(scratch) as child,
            _Watchdog(child) as watchdog,
        ):
            with suppress(OSError), child.job:
                child.job.write(json.dumps(job).encode())
            if (first := self._receive(child)) != "ready":
                raise CourseError(f"Could not start a process to run the notebook: {first}.")
            return all(self._follow(child, watchdog, step) for step in steps)

    def _follow(self, child: Child, watchdog: "_Watchdog", step: Step) -> bool:
        start, statement = time.monotonic(), None
        watchdog.deadline = start + min(self.seconds, self.time_left)
        while isinstance(message := self._receive(child), dict) and "at" in message:
            statement = message["at"]
        self.time_left -= max(time.monotonic() - start, 0.001)
        if isinstance(message, dict) and isinstance(message.get("done"), dict):
            self.result.reports.setdefault(step.cell, message["done"])
            return not watchdog.expired  # if it was killed just as it finished, start again
        self.result.stopped[step.cell] = (
            f"was stopped after {self.seconds:g} seconds" if watchdog.expired else "crashed Python"
        )
        skipped = self.skip.setdefault(step.cell, [])
        if isinstance(statement, int) and not step.test and len(skipped) < 2:
            skipped.append(statement)
        else:
            self.dropped.add(step.cell)
        return False

    def _receive(self, child: Child) -> Any:
        line = child.reports.readline(MOST_LINE)
        self.room -= len(line)
        with suppress(ValueError, RecursionError):
            return json.loads(line) if self.room > 0 else None
        return None


class _Watchdog(threading.Thread):
    """Kills a child whose deadline has passed. Reading a pipe has no portable time-out."""

    def __init__(self, child: Child) -> None:
        super().__init__(daemon=True)
        self.child, self.deadline = child, time.monotonic() + START_SECONDS
        self.expired, self.finished = False, threading.Event()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.finished.set()
        self.join()

    def run(self) -> None:
        while not self.finished.wait(0.1):
            if time.monotonic() > self.deadline:
                self.expired = True
                self.child.kill()
                return
