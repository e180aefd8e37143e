"""Reading a notebook as learners' tools save it, and telling which chapter it is."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from autograde.errors import CourseError
from autograde.notebook.cells import Cell, Notebook, class_edition, grade_id, title

MOST_BYTES = 100_000_000
MOST_CELLS = 2000
EXPORTS = {
    ".pdf": "a PDF",
    ".html": "a web page",
    ".htm": "a web page",
    ".py": "a Python script",
    ".docx": "a Word document",
}


class UnreadableError(CourseError):
    """The file is not a notebook. The message starts with its name."""


def read(path: Path) -> Notebook:
    if path.stat().st_size > MOST_BYTES:
        raise too_large(path.name)
    return parse(path.read_bytes(), path.name)


def too_large(name: str) -> UnreadableError:
    return UnreadableError(f"{name} is over {MOST_BYTES // 10**6} MB; clear its outputs.")


def parse(data: bytes, name: str) -> Notebook:
    """A notebook with each source as one string. nbformat's reader is too strict for real files:
    it objects to repeated cell ids and stray keys, none of which affects an answer."""
    if not data.strip():
        raise UnreadableError(f"{name} is empty.")
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError) as error:
        suffix = ".pdf" if data.startswith(b"%PDF") else Path(name).suffix.lower()
        if export := EXPORTS.get(".html" if data.lstrip().startswith(b"<") else suffix):
            raise UnreadableError(f"{name} is {export}, not the .ipynb notebook itself.") from None
        if b'"cells"' in data:
            raise UnreadableError(f"{name} is cut short or damaged ({error}).") from None
        raw = None
    cells = raw.get("cells") if isinstance(raw, dict) else None
    if not isinstance(cells, list):
        raise UnreadableError(f"{name} is not a Jupyter notebook.")
    if len(cells) > MOST_CELLS:
        raise UnreadableError(f"{name} has over {MOST_CELLS} cells.")
    tidy = [_cell(cell) for cell in cells if isinstance(cell, dict)]
    return {
        "cells": tidy,
        "metadata": _dict(raw.get("metadata")),
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _cell(raw: dict[str, Any]) -> Cell:
    source, metadata = raw.get("source") or "", _dict(raw.get("metadata"))
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    if not isinstance(metadata.get("nbgrader", {}), dict):
        del metadata["nbgrader"]
    return raw | {
        "cell_type": kind if (kind := raw.get("cell_type")) in ("code", "markdown") else "raw",
        "id": str(raw.get("id") or metadata.get("id") or ""),  # Colab moves it into the metadata
        "metadata": metadata,
        "source": text.replace("\r\n", "\n").encode(errors="replace").decode(),
    }


def with_ids(cells: list[Cell]) -> list[Cell]:
    """Some editors leave a cell with no id, or with that of the cell which it was copied from."""
    ids = [cell["id"] for cell in cells]
    return [
        cell if id_ and id_ not in ids[:n] else cell | {"id": grade_id(cell) or f"cell-{n}"}
        for n, (cell, id_) in enumerate(zip(cells, ids, strict=True))
    ]


def dumps(notebook: Notebook) -> str:
    """The notebook laid out as Jupyter saves it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return text.encode(errors="replace").decode() + "\n"


def texts(notebook: Notebook) -> list[str]:
    return [text for cell in notebook["cells"] if (text := cell["source"].strip())]


def signs(notebook: Notebook) -> set[str]:
    """Whatever in a notebook could show where it came from."""
    found = {title(notebook), _edition(notebook)}
    for cell in notebook["cells"]:
        text = cell["source"].strip()
        found |= {cell["id"], grade_id(cell), text if len(text) > 60 else ""}
        found.update(re.findall(r'check\("\d\d-[\w-]+', text))
    return found - {""}


def _edition(notebook: Notebook) -> str:
    return (
        f"edition of {said['chapter']}"
        if "chapter" in (said := class_edition(notebook) or {})
        else ""
    )


def identify(notebook: Notebook, chapters: Mapping[str, set[str]]) -> str | None:
    """The chapter with which the notebook shares most, given each chapter's `signs`. One assignment
    may be a copy of another, so among close fits it is the one that the notebook names, if any."""
    own = signs(notebook)
    shared = {name: len(own & theirs) for name, theirs in chapters.items()}
    close = [name for name in shared if shared[name] >= max(2, max(shared.values()) / 2)]
    return max(
        close,
        key=lambda name: (_edition(notebook) in chapters[name], shared[name], -len(chapters[name])),
        default=None,
    )
