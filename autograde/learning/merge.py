"""Bringing a learner's notebook up to date: a three-way merge by cell id.

A cell that the learner has not touched is the course's to replace. Every other cell is theirs, and
keeps its text, its outputs and its place after the cell that it follows.
"""

from dataclasses import dataclass, field

from autograde import files
from autograde.notebook.cells import (
    Cell,
    Notebook,
    Task,
    grade_id,
    is_answer,
    nbgrader,
    same_text,
    tasks,
)

BOTH = "*The course changed the cell above after you edited it. Its new version follows.*"
NEW_BLANK = (
    "*The course changed the starting code after you began. It is now:*\n\n````python\n{}\n````"
)


@dataclass
class _Group:
    """A cell that was handed out, and the learner's own cells that follow it."""

    id: str
    cells: list[Cell] = field(default_factory=list)


def merge(theirs: Notebook, old: Notebook, new: Notebook) -> list[Cell]:
    """Their cells, with what changed between the releases `old` and `new`."""
    handed_out, now = _by_id(old), _by_id(new)
    # An update that was interrupted may have put some new cells in already.
    was = now | handed_out
    origins = _origins(theirs["cells"], old["cells"], was)
    groups = [_Group("")]
    for cell, id_ in zip(theirs["cells"], origins, strict=True):
        if id_ in now:
            groups.append(_Group(id_, _updated(cell, was[id_], now[id_])))
        elif not id_ or not same_text(cell, was[id_]):
            groups[-1].cells.append(cell)
    order = ["", *now]
    kept = [group.id for group in groups[1:]]
    if kept == [id_ for id_ in handed_out if id_ in kept]:  # else their own order stands
        groups.sort(key=lambda group: order.index(group.id))
    at = 0
    for id_, cell in now.items():
        if id_ in kept:
            at = [group.id for group in groups].index(id_)
        elif id_ not in handed_out:  # what they deleted stays deleted
            groups.insert(at := at + 1, _Group(id_, [cell]))
    return _with_unique_ids([cell for group in groups for cell in group.cells], now)


def _by_id(notebook: Notebook) -> dict[str, Cell]:
    return {cell["id"]: cell for cell in notebook["cells"]}


def _origins(cells: list[Cell], old: list[Cell], known: dict[str, Cell]) -> list[str]:
    """The id that each cell was handed out with, or "". Some editors drop or renew the ids."""
    origins = [""] * len(cells)
    for key, released in (
        (lambda cell: cell["id"], known.values()),
        (grade_id, old),
        (lambda cell: cell["source"].strip(), old),
    ):
        keys = [None if id_ else key(cell) for cell, id_ in zip(cells, origins, strict=True)]
        for cell in released:
            if cell["id"] not in origins and key(cell) and key(cell) in keys:
                at = keys.index(key(cell))
                origins[at], keys[at] = cell["id"], None
    return origins


def _updated(theirs: Cell, old: Cell, new: Cell) -> list[Cell]:
    if same_text(theirs, old) or same_text(theirs, new):
        return [new]
    if same_text(old, new) or (is_answer(new) and new["cell_type"] != "code"):
        return [theirs]
    if is_answer(new):  # a second blank would wipe their function out
        return [_note(NEW_BLANK.format(new["source"])), theirs]
    # The id and the metadata say which cell is the course's, so they pass to the new version.
    return [theirs | {"id": "", "metadata": {}}, _note(BOTH), new]


def _note(text: str) -> Cell:
    return {"cell_type": "markdown", "id": "", "metadata": {}, "source": text}


def _with_unique_ids(cells: list[Cell], released: dict[str, Cell]) -> list[Cell]:
    taken = {cell["id"] for cell in cells} | set(released)
    seen, unique = {""}, []
    for cell in cells:
        id_ = cell["id"]
        if id_ in seen:
            while id_ in taken or not id_:
                id_ = files.digest([id_, cell["source"]])
        seen.add(id_)
        taken.add(id_)
        unique.append(cell | {"id": id_})
    return unique


def changes(old: Notebook, new: Notebook) -> list[str]:
    """A sentence for each task that differs between two releases."""
    was, now = tasks(old), tasks(new)
    said = [f"{_name(task)} was removed." for id_, task in was.items() if id_ not in now]
    for id_, task in now.items():
        if id_ not in was:
            said.append(f"{_name(task)} is new.")
        elif _content(task.cells) != _content(was[id_].cells):
            said.append(f"{_name(task)} has changed.")
    return said


def _name(task: Task) -> str:
    number, _, title = task.heading.partition(": ")
    return f"{number} ({title})" if title else number


def _content(cells: list[Cell]) -> list[object]:
    return [(cell["source"].strip(), nbgrader(cell).get("points")) for cell in cells]
