"""The first page of a workspace."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from autograde.notebook.cells import Notebook, title

WELCOME = "Welcome.ipynb"
TEXT = """\
# Least Squares to Lasso

A course on linear regression, from a line through four points to Ridge, the Lasso and a model of
your own. Take the chapters in order.

{chapters}

**To look something up,** there are the appendices: {appendices}.

**To work a chapter,** run its cells from the top with Shift+Enter. Each exercise has a cell for
your answer, and a check below it that tells you what is wrong, if anything is. Hints are folded
under its message, and the last of them leads to a worked solution.

**To see your progress,** press **Check my work** in the toolbar. In a chapter it shows each
exercise, and on this page it shows the whole course.

**To hand a chapter in,** press that button, which also saves it, and upload its `.ipynb` file from
this folder. Upload the notebook itself, not a PDF.

**To start a chapter again,** close it, open a terminal (File > New > Terminal) and run
`course start --fresh 1`, with its number. Your old copy is kept in the folder `old`."""


def welcome(
    chapters: Mapping[Path, Notebook], appendices: Sequence[Path], news: Sequence[str]
) -> Notebook:
    """The news is here because JupyterLab's log soon buries it in the terminal."""
    texts = {}
    if news:
        lines = (re.sub(r"[\\`*_<\[$&]", lambda sign: f"&#{ord(sign[0])};", line) for line in news)
        texts["news"] = "**The course has been updated.**\n\n- " + "\n- ".join(lines)
    texts["welcome"] = TEXT.format(
        chapters="\n".join(f"- {_link(title(nb), path)}" for path, nb in chapters.items()),
        appendices=", ".join(
            _link(_heading(path), Path(path.parent.name, path.name)) for path in appendices
        ),
    )
    cells = [
        {"cell_type": "markdown", "id": id_, "metadata": {}, "source": text}
        for id_, text in texts.items()
    ]
    return next(iter(chapters.values())) | {"cells": cells}


def _link(text: str, path: Path) -> str:
    return f"[{text}]({quote(path.as_posix())})"


def _heading(page: Path) -> str:
    return page.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
