"""Laying a learner's cells over the released notebook.

All that the learner wrote is kept, in their order. The result has each released cell exactly once,
under its own id and metadata, so nothing later needs to trust the learner's metadata.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from autograde.notebook.cells import Cell, Notebook, check_call, grade_id, is_answer, is_test


@dataclass(frozen=True)
class Repaired:
    cells: list[Cell]
    notes: list[str]
    """Each repair, in words for the learner and the instructor."""


def same_text(a: Cell, b: Cell) -> bool:
    return bool(a["source"].strip() == b["source"].strip())


def defines(cell: Cell, name: str) -> bool:
    """Whether a code cell defines or assigns `name`."""
    if cell["cell_type"] != "code" or name not in cell["source"]:
        return False
    return bool(re.search(rf"^([ \t]*def +{name}\b|{name} *=[^=])", cell["source"], re.MULTILINE))


def repair(theirs: Notebook, released: Notebook) -> Repaired:
    return _Repair(theirs["cells"], released["cells"]).run()


class _Repair:
    def __init__(self, theirs: list[Cell], ours: list[Cell]) -> None:
        self.theirs, self.ours = [dict(cell) for cell in theirs], ours
        self.match: dict[int, int] = {}
        """From the position of a released cell to that of the learner's version of it."""
        self.copies: dict[int, list[int]] = {}
        """Written answers that several cells claim to be. Their places decide."""
        self.notes: dict[str, list[str]] = defaultdict(list)
        self.checks = {
            i: call for i, cell in enumerate(ours) if is_test(cell) and (call := _call(cell))
        }

    def run(self) -> Repaired:
        if self.theirs and not any(map(grade_id, self.theirs)):
            self.notes["The cells had lost their metadata and were matched by content"] = []
        self._match_by_identity()
        self._match_functions()
        self._match_by_place()
        cells = self._merge()
        for i, call in self.checks.items():
            self._place_check(cells, i, *call)
        self._place_asserts(cells)
        notes = [
            f"{what}: {', '.join(ids)}." if ids else f"{what}." for what, ids in self.notes.items()
        ]
        return Repaired(cells, notes)

    def _note(self, what: str, i: int) -> None:
        if (name := grade_id(self.ours[i]).removesuffix("-check")) not in self.notes[what]:
            self.notes[what].append(name)

    def _unmatched(self) -> list[int]:
        taken = set(self.match.values())
        return [j for j, cell in enumerate(self.theirs) if j not in taken and not cell.get("moved")]

    def _match_by_identity(self) -> None:
        for key in (grade_id, lambda cell: cell["id"], _text):
            candidates = defaultdict(list)
            for j in self._unmatched():
                candidates[key(self.theirs[j])].append(j)
            candidates.pop("", None)
            for i, cell in enumerate(self.ours):
                # Every blank written answer has the same text, so only its place can identify it.
                if i in self.match or (key is _text and _is_written(cell)):
                    continue
                copies = candidates[key(cell)]
                if len(copies) > 1 and _is_written(cell):  # split, or pasted under another question
                    self.copies.setdefault(i, list(copies))
                elif copies and i not in self.copies:
                    edited = [j for j in copies if not same_text(self.theirs[j], cell)]
                    self.match[i] = edited[-1] if edited and is_answer(cell) else copies[0]
                    if len(copies) > 1 and grade_id(cell):
                        self._note("Copied cells were kept as extra cells", i)
                    copies.remove(self.match[i])

    def _match_functions(self) -> None:
        """An answer that lost its identity is the last cell that defines the checked name."""
        for test, (_, name) in self.checks.items():
            i = self._answer_before(test)
            if i is not None and (i not in self.match or self._is_blank(i)):
                cells = [j for j in self._unmatched() if defines(self.theirs[j], name)]
                if cells := [j for j in cells if not same_text(self.theirs[j], self.ours[i])]:
                    self.match[i] = cells[-1]
                    self._note("Answers were found in other cells", i)

    def _match_by_place(self) -> None:
        """A written answer is all the text between its question and the next released cell. So is
        an instructor's own code answer, if nothing else has identified it."""
        for i, cell in enumerate(self.ours):
            if not is_answer(cell):
                continue
            if cell["cell_type"] == "code" and (i in self.match or i + 1 in self.checks):
                continue
            beside = []
            if i - 1 in self.match:
                beside = self._run_from(self.match[i - 1] + 1, 1, i)
            elif i + 1 in self.match and (i not in self.match or self._is_blank(i)):
                beside = self._run_from(self.match[i + 1] - 1, -1, i)[::-1]
            if _is_written(cell):
                self._adopt_text(i, beside)
            elif code := [j for j in beside if self.theirs[j]["cell_type"] == "code"]:
                self.match[i] = code[-1]
        for i, copies in self.copies.items():
            if i not in self.match:
                self._adopt_text(i, [j for j in copies if j in self._unmatched()])

    def _run_from(self, j: int, step: int, i: int) -> list[int]:
        """The learner's cells from `j` on, up to the next released cell other than `i`."""
        free, run = {*self._unmatched(), self.match.get(i)}, []
        while j in free:
            run.append(j)
            j += step
        return run

    def _adopt_text(self, i: int, beside: list[int]) -> None:
        filled = [j for j in beside if _text(self.theirs[j]) not in ("", _text(self.ours[i]))]
        if i in self.match and not self._is_blank(i):  # only words can continue an answer
            beside = [
                j for j in beside if self.theirs[j]["cell_type"] != "code" or j == self.match[i]
            ]
            filled = [j for j in filled if j in beside]
            if self.match[i] not in filled or len(filled) == 1:
                return
        if not filled:
            if beside:
                self.match.setdefault(i, beside[0])
            return
        sources = [self.theirs[j] for j in filled]
        adopted = {
            "cell_type": "markdown",
            "source": "\n\n".join(map(_as_markdown, sources)),
            "attachments": {k: v for cell in sources for k, v in _attachments(cell).items()},
        }
        for j in beside:  # the text now lives in the answer; code stays, since it may be needed
            if self.theirs[j]["cell_type"] != "code":
                self.theirs[j] = self.theirs[j] | {"source": "", "moved": True}
        self.match[i] = len(self.theirs)
        self.theirs.append(adopted | {"after": beside[-1]})
        self._note("Answers were found in other cells", i)

    def _answer_before(self, test: int) -> int | None:
        return next((i for i in range(test, -1, -1) if is_answer(self.ours[i])), None)

    def _is_blank(self, i: int) -> bool:
        return _text(self.theirs[self.match[i]]) in ("", _text(self.ours[i]))

    def _merge(self) -> list[Cell]:
        """The learner's cells in order, each missing released cell after its predecessor."""
        owner = {j: i for i, j in self.match.items()}
        cells = self._missing_from(0)
        for j in sorted(range(len(self.theirs)), key=lambda j: self.theirs[j].get("after", j)):
            cell, i = self.theirs[j], owner.get(j)
            if i is None:
                cells += [] if cell.get("moved") else [_extra(cell, j)]
                continue
            if is_test(self.ours[i]) and not same_text(cell, self.ours[i]):
                self._note("Edited checks were restored", i)
                cells += [_extra(cell, j), dict(self.ours[i])]
            else:
                if is_answer(self.ours[i]) and cell["cell_type"] != self.ours[i]["cell_type"]:
                    self._note("Answers were changed back to their own cell type", i)
                cells.append(_overlay(cell, self.ours[i]))
            cells += self._missing_from(i + 1)
        return cells

    def _missing_from(self, i: int) -> list[Cell]:
        cells = []
        while i < len(self.ours) and i not in self.match:
            cell = self.ours[i]
            if grade_id(cell):
                self._note(f"Missing {'checks' if is_test(cell) else 'cells'} were restored", i)
            elif "setup" in cell["metadata"].get("tags", ()):
                self.notes["The setup cell was restored"] = []
            elif cell["cell_type"] == "code":
                self.notes["Missing lesson cells were restored"] = []
            cells.append(dict(cell))
            i += 1
        return cells

    def _place_check(self, cells: list[Cell], test: int, exercise: str, name: str) -> None:
        """Put a check after the last definition of its function, and any cells added below it."""
        answer = self._answer_before(test)
        stub = self.ours[answer] if answer is not None else self.ours[test]
        released = {cell["id"]: cell for cell in self.ours}

        def attempts() -> list[int]:
            return [
                k
                for k, cell in enumerate(cells)
                if defines(cell, name) and _theirs(cell, released) and not same_text(cell, stub)
            ]

        if attempts():  # a spare copy of the blank would only wipe the answer out
            cells[:] = [c for c in cells if c["id"] in released or not same_text(c, stub)]
            first, blank = attempts()[0], _position(cells, stub)
            if first < blank and is_answer(stub) and same_text(cells[blank], stub):
                cells.insert(first, cells.pop(blank))  # and so would the blank itself
        written = attempts()
        at, last = _position(cells, self.ours[test]), max([*written, _position(cells, stub)])
        if at < last:
            while last + 1 < len(cells) and cells[last + 1]["id"] not in released:
                last += 1
            cells.insert(last + 1, dict(self.ours[test]))
            if written and written[0] < at:  # it checked an earlier attempt, which may be the best
                cells[at] = _extra(cells[at], f"{exercise}-again")
            else:
                del cells[at]
            self._note("Checks were moved below their answers", test)

    def _place_asserts(self, cells: list[Cell]) -> None:
        """An instructor's own test goes after the answer that it follows in the release."""
        for test, cell in enumerate(self.ours):
            answer = self._answer_before(test) if is_test(cell) else None
            if answer is not None and test not in self.checks:
                at, last = _position(cells, cell), _position(cells, self.ours[answer])
                if at < last:
                    cells.insert(last, cells.pop(at))
                    self._note("Checks were moved below their answers", test)


def _text(cell: Cell) -> str:
    return str(cell["source"].strip())


def _call(cell: Cell) -> tuple[str, str] | None:
    return check_call(cell["source"]) if cell["cell_type"] == "code" else None


def _is_written(cell: Cell) -> bool:
    return is_answer(cell) and cell["cell_type"] == "markdown"


def _theirs(cell: Cell, released: dict[str, Cell]) -> bool:
    return cell["id"] not in released or not same_text(cell, released[cell["id"]])


def _position(cells: list[Cell], wanted: Cell) -> int:
    return next(k for k, cell in enumerate(cells) if cell["id"] == wanted["id"])


def _attachments(cell: Cell) -> dict[str, object]:
    return found if isinstance(found := cell.get("attachments"), dict) else {}


def _as_markdown(cell: Cell) -> str:
    return f"````\n{cell['source']}\n````" if cell["cell_type"] == "code" else cell["source"]


def _overlay(theirs: Cell, ours: Cell) -> Cell:
    """The learner's content under the released cell's identity."""
    kind = ours["cell_type"] if grade_id(ours) else theirs["cell_type"]
    source = _as_markdown(theirs) if kind == "markdown" else theirs["source"]
    metadata = ours["metadata"] if kind == ours["cell_type"] else {}
    return _rebuilt(theirs, kind, ours["id"], metadata, source)


def _extra(cell: Cell, number: int | str) -> Cell:
    """A cell of the learner's own, with no claim to be a released one."""
    return _rebuilt(cell, cell["cell_type"], f"added-{number}", {}, cell["source"])


def _rebuilt(cell: Cell, kind: str, id_: str, metadata: dict[str, object], source: str) -> Cell:
    rebuilt: Cell = {"cell_type": kind, "id": id_, "metadata": metadata, "source": source}
    if kind == "code":
        return rebuilt | {"execution_count": None, "outputs": []}
    return rebuilt | ({"attachments": found} if (found := _attachments(cell)) else {})
