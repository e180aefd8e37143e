"""Each guard, against files and loopback servers that the test sets up, as root and as a user."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from autograde.errors import CourseError
from autograde.grading import pipeline
from autograde.running.forker import require_sandbox
from tests.chapters import COURSE
from tests.submissions import ONE, Work, write

NOBODY = 65534
# The template imports the libraries as whoever started it, since they may live in root's home.
# It then becomes the ordinary user, before it forks any child.
DRIVER = """
import json, subprocess, sys
from autograde.running.forker import Forker
from autograde.course import Course
from autograde.running.paper import Paper
from autograde.running.plan import Step
from autograde.running.supervisor import run

uid, cells = json.load(sys.stdin)
become = f"import os; os.setgroups([]); os.setgid({uid}); os.setuid({uid})"
libraries = "import ctypes, resource, socket, subprocess, threading, encodings.idna"
with Forker() as forker:
    forker.prepare([libraries] + [become] * (uid is not None))
    def as_user(scratch):
        if uid is not None:
            __import__("os").chown(scratch, uid, uid)
        return forker.launch(scratch)
    paper = Paper(Course.installed(), "", {"cells": []}, {})
    ran = run(paper, [Step(name, source) for name, source in cells.items()], as_user, 20)
print(json.dumps(ran.reports))
"""
PRELUDE = "import ctypes, fcntl, os, resource, signal, socket, subprocess, sys, threading"
REFUSED = {
    "read": "open(SECRET).read()",
    "list": "os.listdir(FOLDER)",
    "write": "open(SECRET, 'a').write('x')",
    "create": "open(FOLDER + '/new', 'w')",
    "truncate": "os.truncate(SECRET, 0)",
    "truncate-on-open": "os.open(SECRET, os.O_RDONLY | os.O_TRUNC)",
    "delete": "os.remove(SECRET)",
    "rename": "os.rename(SECRET, 'mine')",
    "link": "os.link(SECRET, 'mine')",
    "chmod": "os.chmod(SECRET, 0o777)",
    "solutions": f"open({str(COURSE.solution(ONE))!r})",
    "checks": f"open({str(COURSE.check_file('01-mse'))!r})",
    "write-library": "os.open(os.__file__, os.O_WRONLY)",
    "other-environment": "open(f'/proc/{BYSTANDER}/environ').read()",
    "tcp": "socket.socket().connect(('127.0.0.1', TCP))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix": "socket.socket(socket.AF_UNIX).connect(FOLDER + '/socket')",
    "fork": "os.fork()",
    "process": "subprocess.run([sys.executable, '-c', ''])",
    "exec": "os.execv(sys.executable, ['python', '-c', ''])",
    "signal": "os.kill(BYSTANDER, signal.SIGTERM)",
    "signal-by-pipe": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, BYSTANDER)",
    "lift-limit": "resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))",
    "memory": "bytearray(3 * 2**30)",
    "file-size": "os.ftruncate(os.open('big', os.O_CREAT | os.O_WRONLY), 10**8)",
}
ALLOWED = {
    "scratch": "open('notes.txt', 'w').write('x'); assert open('notes.txt').read() == 'x'",
    "thread": "t = threading.Thread(target=print); t.start(); t.join()",
    "environment": "assert 'CANARY' not in os.environ and 'PATH' not in os.environ",
    "old-environment": "assert ctypes.CDLL(None).getenv(b'CANARY') == 0",
    "descriptors": """
def is_open(fd):
    try: return fcntl.fcntl(fd, fcntl.F_GETFD) >= 0
    except OSError: return False
assert sum(map(is_open, range(3, 256))) == 1  # the pipe for its reports""",
}


@pytest.fixture(scope="module", params=["root", "user"])
def probed(request):
    is_root = os.geteuid() == 0
    if request.param == "root" and not is_root:
        pytest.skip("the tests are not running as root")
    uid = NOBODY if is_root and request.param == "user" else None
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=uid) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(f"{folder}/socket")
        unix.listen()
        secret = Path(folder, "gradebook.db")
        secret.write_text("grades")
        for path in (folder, secret, f"{folder}/socket") if uid else ():
            os.chown(path, uid, uid)  # so that only the sandbox stands in the way
        known = {"FOLDER": folder, "SECRET": str(secret), "BYSTANDER": bystander.pid}
        known |= {"TCP": tcp.getsockname()[1], "UDP": udp.getsockname()[1]}
        cells = {"prelude": f"{PRELUDE}\nglobals().update({known!r})\nprint(os.geteuid())"}
        done = subprocess.run(
            [sys.executable, "-c", DRIVER],
            input=json.dumps([uid, cells | ALLOWED | REFUSED]),
            env=os.environ | {"CANARY": "secret"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        reports = json.loads(done.stdout)
        assert (int(reports["prelude"]["printed"]) == 0) == (request.param == "root")
        yield reports, secret, bystander, (tcp, udp, unix)


@pytest.mark.parametrize("name", REFUSED)
def test_is_refused(probed, name):
    (raised,) = probed[0][name]["errors"]
    expected = {"memory": "MemoryError", "file-size": "File too large", "lift-limit": "not allowed"}
    assert expected.get(name, "PermissionError") in raised["error"]


@pytest.mark.parametrize("name", ALLOWED)
def test_holds(probed, name):
    assert probed[0][name]["ran"]
    assert probed[0][name]["errors"] == []


def test_nothing_got_through(probed):
    _, secret, bystander, (tcp, udp, unix) = probed
    assert secret.read_text() == "grades"
    assert bystander.poll() is None
    for server, receive in ((tcp, tcp.accept), (unix, unix.accept), (udp, lambda: udp.recv(1))):
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            receive()


def test_without_a_sandbox_grading_stops_unless_trusted(tmp_path, monkeypatch):
    def no_landlock():
        raise OSError("no Landlock")

    monkeypatch.setattr("py_landlock.get_abi_version", no_landlock)
    source = write(tmp_path / "in", {"ada/a.ipynb": Work().solved()})
    with pytest.raises(CourseError, match="WSL.*--trust-submissions"):
        pipeline.grade(source, tmp_path / "class")
    assert not (tmp_path / "class").exists()
    assert pipeline.grade(source, tmp_path / "class", trust=True).statuses[ONE]["graded"] == 1


def test_a_class_folder_that_submissions_could_read_is_refused():
    with pytest.raises(CourseError, match="must not be inside"):
        require_sandbox([Path(os.__file__).parent / "my-class"])
