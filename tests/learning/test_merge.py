"""An update changes the course's cells, and leaves the learner's as they are."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograde.learning.merge import changes, merge
from tests.submissions import SUM_NOT_MEAN, Work

OLD = Work().notebook


def sources(cells):
    return [cell["source"] for cell in cells]


def task(work, name):
    return work.cells[work.index(name) - 1]


def reworded(name="01-mse"):
    new = Work()
    task(new, name)["source"] += " Reworded."
    return new


def test_a_note_and_a_scratch_cell_stay_apart_from_the_written_answers():
    def work_on(work):
        work.set("01-newspaper", "My essay.").add("01-newspaper", "My note.", "markdown")
        return work.add("01-extra-lessons", "x + 1")

    merged = merge(work_on(Work()).notebook, OLD, reworded().notebook)
    assert merged == work_on(reworded()).cells


@pytest.mark.parametrize("name", ["01-mse", "01-newspaper"])
def test_an_annotated_task_is_kept_and_its_new_version_stands_next_to_the_answer(name):
    mine, new = Work(), reworded(name)
    task(mine, name)["source"] += " My remark."
    at = mine.index(name) - 1
    theirs, note, ours, answer = merge(mine.notebook, OLD, new.notebook)[at : at + 4]
    assert theirs["source"].endswith("My remark.") and "new version" in note["source"]
    assert (ours, answer) == (task(new, name), new.cell(name))


def test_a_new_blank_is_shown_and_cannot_run():
    mine = Work().set("01-mse", SUM_NOT_MEAN)
    new = Work().set("01-mse", "def mse(y, y_hat, weights):\n    raise NotImplementedError")
    note, answer = merge(mine.notebook, OLD, new.notebook)[mine.index("01-mse") :][:2]
    assert note["cell_type"] == "markdown" and "weights" in note["source"]
    assert answer == mine.cell("01-mse")


def test_an_answer_and_its_notes_follow_an_exercise_that_the_course_moves():
    def moved(work):
        at = work.index("01-mse")
        block = work.cells[at - 1 : work.index("01-mse-check") + 1]
        work.cells[:] = [cell for cell in work.cells if cell not in block] + block
        return work

    def mine():
        return Work().set("01-mse", SUM_NOT_MEAN).add("01-mse", "# my scratch")

    assert merge(mine().notebook, OLD, moved(Work()).notebook) == moved(mine()).cells


def test_cells_without_ids_are_recognised():
    mine = Work().set("01-mse", SUM_NOT_MEAN).each(lambda cell: cell.update(id=""))
    merged = merge(mine.notebook, OLD, reworded().notebook)
    assert sources(merged) == sources(reworded().set("01-mse", SUM_NOT_MEAN).cells)


def test_changed_tasks_are_named():
    new = reworded().remove("01-predict-check")
    new.cell("01-newspaper")["metadata"]["nbgrader"]["points"] = 5
    new.cells[0]["source"] += " Not a task."
    assert changes(OLD, new.notebook) == [
        "Exercise 1.1 (Predict) was removed.",
        "Exercise 1.3 (Mean squared error) has changed.",
        "Written answer 1.1 (What the line does not say) has changed.",
    ]
    assert changes(new.notebook, OLD)[0] == "Exercise 1.1 (Predict) is new."


def edits(*kinds):
    place = st.integers(0, 30)
    return st.lists(st.tuples(st.sampled_from(kinds), place, place), max_size=12)


def edited(steps, who):
    cells = Work().cells
    for n, (kind, i, j) in enumerate(steps):
        text = f"# {who} {n}."
        match kind:
            case "type":
                cells[i] = cells[i] | {"source": f"{cells[i]['source']}\n{text}"}
            case "add":
                cell = {"cell_type": "markdown", "id": f"{who}-{n}", "metadata": {}}
                cells.insert(i, cell | {"source": text})
            case "copy":
                cells.insert(j, cells[i] | {"id": f"{who}-{n}"})
            case "move":
                cells.insert(j, cells.pop(i))
            case "delete":
                del cells[i]
    return OLD | {"cells": cells}


@given(edits("type", "add", "copy", "move", "delete"), edits("type", "add", "move", "delete"))
def test_each_of_their_cells_comes_through_once_and_every_change_arrives(mine, ours):
    theirs, new = edited(mine, "learner"), edited(ours, "course")
    merged = merge(theirs, OLD, new)
    nbformat.validate(nbformat.from_dict(OLD | {"cells": merged}))
    assert len({cell["id"] for cell in merged}) == len(merged)
    before, after = (
        [text for text in sources(cells) if "# learner" in text]
        for cells in (theirs["cells"], merged)
    )
    assert sorted(before) == sorted(after)
    if not any(kind == "move" for kind, _, _ in ours):
        assert before == after
    deleted = {cell["id"] for cell in OLD["cells"]} - {cell["id"] for cell in theirs["cells"]}
    for cell in new["cells"]:
        if "# course" in cell["source"] and cell["id"] not in deleted:
            assert any(cell["source"] in text for text in sources(merged))
    assert merge(OLD, OLD, new) == new["cells"]
    assert sources(merge(theirs, OLD, OLD)) == sources(theirs["cells"])
