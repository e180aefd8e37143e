"""A real kernel, told about the page as our JupyterLab tells it, or not told, as elsewhere."""

import re
from queue import Empty

import pytest
from jupyter_client import KernelManager

from autograde.learning.server import Kernels

SETUP = "import numpy as np\nfrom autograde import check, hint, solution"
RIGHT = "def mse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)"
CHECK = 'check("01-mse", mse)'


@pytest.fixture(scope="module")
def kernel():
    manager = KernelManager(kernel_spec_manager=Kernels())
    manager.start_kernel()
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(120)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel):
    """Run a cell in an emptied kernel, and give the text that it shows."""
    manager, client = kernel

    def run(source, page=None, interrupt_when=None):
        content = {"code": source, "silent": False, "store_history": True, "stop_on_error": False}
        sent = {"course": {"cells": page, "at": page.index(source)}} if page else {}
        client.shell_channel.send(client.session.msg("execute_request", content, metadata=sent))
        shown = []
        for _ in range(1200):
            if interrupt_when and interrupt_when.exists():
                interrupt_when = manager.interrupt_kernel()
            try:
                content = client.get_iopub_msg(0.1)["content"]
            except Empty:
                continue
            if content.get("execution_state") == "idle" and shown:
                return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(filter(None, shown)))
            if "code" in content or shown:
                shown += content.get("traceback", [content.get("data", {}).get("text/plain")])
        raise TimeoutError(source)

    run("get_ipython().reset(); __import__('autograde').learning.kernel._succeeded.clear()")
    return run


def words(text):
    return " ".join(text.split())


def test_a_name_from_a_cell_that_has_not_run_says_what_to_run(run):
    page = [SETUP, "%matplotlib inline\nx, y = np.eye(2)", RIGHT, CHECK, "mse(x, y)", "mse(z, y)"]
    run(RIGHT, page)
    told = run(CHECK, page)
    assert "`check` comes from a cell above" in told and "Run All Above" in words(told)
    assert len(told.splitlines()) <= 3
    run(SETUP, page)
    assert "`x` comes from a cell above" in run("mse(x, y)", page)
    slip = run("mse(z, y)", page)
    assert "Traceback" in slip and "mse(z, y)" in slip and "cell above" not in slip


def test_a_check_says_so_too_when_the_answer_needs_such_a_name(run):
    answer = "def mse(y, y_hat):\n    return np.mean(squared(y - y_hat))"
    page = [SETUP, "def squared(v):\n    return v**2", answer, CHECK]
    run(SETUP, page), run(answer, page)
    assert "`squared` comes from a cell above" in run(CHECK, page)


@pytest.mark.parametrize("broken", [[RIGHT.replace(":", "")], ["print(typo)", RIGHT]])
def test_the_cell_that_would_stop_run_all_is_named(run, broken):
    page = [SETUP, "", *broken, CHECK]
    run(SETUP, page), run(broken[0], page)
    assert f"starts `{broken[0].splitlines()[0]}`" in words(run(CHECK, page))


def test_a_function_that_was_renamed_from_the_start(run):
    page = [SETUP, RIGHT.replace("mse", "mine"), CHECK]
    assert "It must have that name" in words([run(source, page) for source in page][-1])


def test_no_pass_is_given_that_a_copy_further_down_would_undo(run):
    page = [SETUP, RIGHT, RIGHT.replace("mean", "sum"), CHECK]
    run(SETUP, page), run(RIGHT, page)
    assert "Two cells above define `mse`" in run(CHECK, page)


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize(
    "broken", [RIGHT.replace(":", ""), RIGHT.replace("    ", ""), f"1 / 0\n{RIGHT}", f"{RIGHT}\n)"]
)
def test_no_verdict_follows_a_cell_that_failed(run, broken, told):
    def show(answer):
        page = [SETUP, answer, CHECK] if told else None
        return [run(source, page) for source in (SETUP, answer, CHECK)][-1]

    assert show(RIGHT).startswith("Passed")
    assert show(broken).startswith("Not checked: Mean squared error. Your cell for `mse` stopped")
    assert show(RIGHT).startswith("Passed")


@pytest.mark.parametrize(
    ("now", "cause"),
    [
        ("def mse(y, y_hat):\n    raise NotImplementedError", "has changed since you last ran it"),
        (RIGHT.replace("mse", "my_mse"), "No code cell above defines `mse`"),
    ],
)
def test_no_verdict_is_given_on_code_that_is_no_longer_on_the_page(run, now, cause):
    run(SETUP), run(RIGHT)
    assert cause in run(CHECK, [SETUP, now, CHECK])


def test_a_changed_helper_counts_too(run):
    helper = "squared = lambda v: v**2"
    answer = "def mse(y, y_hat):\n    return np.mean([squared(e) for e in y - y_hat])"
    run(SETUP), run(helper), run(answer)
    assert run(CHECK, [SETUP, helper, answer, CHECK]).startswith("Passed")
    run("def mean(): pass")  # not on the page, and not what np.mean means
    assert run(CHECK, [SETUP, helper, answer, CHECK]).startswith("Passed")
    assert "`squared` has changed" in run(CHECK, [SETUP, "squared = abs", answer, CHECK])


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize(
    "cells",
    [
        [f"{RIGHT}\n{CHECK}"],
        [f"%%time\n{RIGHT}", CHECK],
        [f"\n\n%time 1\n{RIGHT}\n\n", "mse", CHECK],
        [f"{RIGHT}\n1 / 0", CHECK],
        ["def mse(y, y_hat):\n    return 0", RIGHT, CHECK],
        [RIGHT, "def other():\n    def mse(): pass\n    mse = 2", CHECK],
        [RIGHT.replace("mse", "mine"), "mse = mine", CHECK],
        [RIGHT, "old = mse", "def mse(): pass", 'check("01-mse", old)'],
        ["mse = lambda y, y_hat: np.mean((y - y_hat) ** 2)", CHECK],
    ],
)
def test_a_page_that_was_run_from_the_top_gets_its_verdict(run, cells, told):
    page = [SETUP, *cells]
    assert [run(source, page if told else None) for source in page][-1].startswith("Passed")


def test_stopping_an_endless_loop_shows_the_learners_line_alone(run, tmp_path):
    begun = tmp_path / "begun"
    run(SETUP), run(f"def mse(y, y_hat):\n    while True: open({str(begun)!r}, 'w').close()")
    told = run(CHECK, interrupt_when=begun)
    assert told.startswith("Stopped: Mean squared error.") and "line 2, in mse" in words(told)
    assert len(told.splitlines()) <= 5 and "observe" not in told
    run(RIGHT)
    assert run(CHECK).startswith("Passed")


def test_the_solution_is_offered_in_words_that_work_here(run):
    run("from autograde import hint")
    offer = re.search(r"Run `(.*?)`", run('hint("01-mse", 2)'))[1]
    assert "np.mean((y - y_hat) ** 2)" in run(offer)
    assert 'Run `solution("01-mse")`' in run('hint("01-mse", 2)')
    assert len(run('solution("01-mes")').splitlines()) == 1
