"""Whatever is done to a notebook, repair keeps the learner's text and restores the release."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from autograde.notebook.cells import grade_id
from autograde.notebook.repair import repair
from tests.submissions import Work

RELEASED = Work().notebook
EDITS = st.lists(
    st.tuples(
        st.sampled_from(
            ["delete", "copy", "move", "strip", "type", "add-code", "add-text", "retype"]
        ),
        st.integers(0, 200),
        st.integers(0, 200),
    ),
    max_size=25,
)


@given(EDITS, st.booleans())
def test_nothing_typed_is_lost_and_each_released_cell_is_there_once(edits, strip_all):
    work = Work().solved()
    cells = work.cells
    for n, (edit, i, j) in enumerate(edits):
        i, j, typed = i % len(cells), j % len(cells), f"\n# typed {n}."
        match edit:
            case "delete":
                del cells[i]
            case "copy":
                cells.insert(j, dict(cells[i]))
            case "move":
                cells.insert(j, cells.pop(i))
            case "strip":
                cells[i] = cells[i] | {"metadata": {}, "id": ""}
            case "type":
                cells[i] = cells[i] | {"source": cells[i]["source"] + typed}
            case "retype":
                cells[i] = cells[i] | {"cell_type": ["code", "markdown", "raw"][j % 3]}
            case _:
                kind = "code" if edit == "add-code" else "markdown"
                cells.insert(i, {"cell_type": kind, "id": "", "metadata": {}, "source": typed})
    if strip_all:
        work.stripped()
    whole = repair(work.notebook, RELEASED)
    repaired = whole.cells
    run = [whole.saved[cell["id"]] for cell in repaired if cell["id"] in whole.saved]
    assert run == [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    text = "\n".join(cell["source"] for cell in repaired)
    assert all(
        c["source"] in text for c in cells if "# typed" in c["source"] or "SOLUTION" in c["source"]
    )
    ids = Counter(cell["id"] for cell in repaired)
    assert set(ids.values()) == {1} and all(cell["id"] in ids for cell in RELEASED["cells"])
    assert sorted(filter(None, map(grade_id, repaired))) == sorted(
        filter(None, map(grade_id, RELEASED["cells"]))
    )


def test_clean_work_comes_back_as_it_is():
    work = Work().solved("Words.")
    repaired = repair(work.notebook, RELEASED)
    assert (repaired.cells, repaired.notes) == (work.cells, [])
