"""What passes in a real kernel's Restart and Run All passes in `course check` and `course grade`.

COURSE_EDITED=100 tries more notebooks.
"""

import os
import random
import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from autograde.grading import pipeline
from autograde.learning import progress
from autograde.notebook.cells import grade_id, is_setup
from tests import chapters
from tests.answers import answers_to
from tests.submissions import Work, cell_for, write

COUNT = int(os.environ.get("COURSE_EDITED", 6))
NUMBERS = range(COUNT)


def new_cell(source):
    empty = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "id": "", "metadata": {}, "source": source} | empty


def edited(number):
    """A solved chapter after a dozen edits of the kinds that students make."""
    rng = random.Random(number)
    work = Work(chapters.CHAPTERS[number % 2]).solved()
    cells, names = work.cells, chapters.checks(work.chapter)
    variables = re.findall(r"(?m)^(\w+) = ", "\n".join(cell["source"] for cell in cells))
    for _ in range(12):
        exercise, name = rng.choice(list(names.items()))
        right, call = chapters.solution_source(exercise), f'check("{exercise}", {name})'
        wrong = cell_for(rng.choice([a for a in answers_to(exercise) if not a.right]))
        other, helper = f"my_{name}", rng.choice(variables)
        renamed = re.sub(rf"\bdef {name}\b", f"def {other}", right)
        own = [cell for cell in cells if grade_id(cell).removesuffix("-check") == exercise]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        cell = rng.choice(rng.choice([own, code]) or code)
        near = min(cells.index(cell) + rng.choice([0, 1, 1, 2]), len(cells))
        to = rng.choice([near, near, rng.randrange(len(cells))])
        match rng.choice(["delete", "copy", "move", "rename", "spoil", "add", "add", "longer"]):
            case "delete" if not is_setup(cell) or rng.random() < 0.3:
                cells.remove(cell)
            case "copy":
                cells.insert(to, dict(cell))
            case "move":
                cells.remove(cell)
                cells.insert(to, cell)
            case "rename":
                for cell in own:
                    cell["source"] = re.sub(rf"(def |, ){name}\b", rf"\1{other}", cell["source"])
            case "spoil" if own:
                own[0]["source"] = wrong
            case "longer":
                cell["source"] = f"print('mine')\n{cell['source']}\n{rng.choice([call, 'n = 1'])}"
            case _:
                as_helper = re.sub(rf"\bdef {name}\b", f"def {helper}", right)
                additions = [
                    wrong,
                    right,
                    f"{wrong}\n{call}",
                    f"{right}\n{call}\n{name} = 0.5",
                    f"{name} = 0.5",
                    f'{renamed}\nverify = check\nverify("{exercise}", {other})',
                    f'{renamed}\nfor f in [len, {other}, len]:\n    check("{exercise}", answer=f)',
                    f"{as_helper}\n{name} = lambda *given: {helper}(*given)",
                    f"%%time\n{right}\n{call}",
                    chapters.blank_source(exercise),
                ]
                cells.insert(to, new_cell(rng.choice(additions)))
    for i, cell in enumerate(cells):  # JupyterLab gives a pasted cell an id of its own
        if not cell["id"] or any(other["id"] == cell["id"] for other in cells[:i]):
            cells[i] = cell | {"id": f"mine-{i}"}
    return work


def run_in_a_kernel(work, folder):
    """What passes, and what gets no verdict. Every cell is run, even after an error."""
    notebook = nbformat.reads(bytes(work).decode(), 4)
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    titles = {id_: chapters.declared(id_).title for id_ in chapters.checks(work.chapter)}
    return [
        {id_ for id_, title in titles.items() if f"{word}: {title}." in shown}
        for word in ("Passed", "Not checked")
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    works = {f"in/{number}/a.ipynb": edited(number) for number in NUMBERS}
    folder = write(tmp_path_factory.mktemp("edited"), works)
    pipeline.grade(folder / "in", folder / "class", trust=sys.platform != "linux")
    return folder


@pytest.mark.parametrize("number", NUMBERS)
def test_the_kernel_check_and_grade_agree(folder, number):
    work = edited(number)
    in_kernel, withheld = run_in_a_kernel(work, folder)
    (checked,) = progress.check([folder / "in" / str(number) / "a.ipynb"], chapters.COURSE)
    passed = {verdict.exercise for verdict in checked.verdicts if verdict.outcome == "passed"}
    with pipeline.grader(folder / "class") as job:
        items = job.book.result(job.book.receipts()[str(number), work.chapter]).items
    assert {item.verdict.exercise for item in items if item.points} == passed
    assert in_kernel <= passed
    # Anything more is owed to something that was missing, and the notes say so.
    notes = " ".join(checked.notes)
    assert all(id_ in notes or "setup cell" in notes for id_ in passed - in_kernel - withheld)
