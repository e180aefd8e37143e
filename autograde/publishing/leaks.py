"""Finding a solution in a student copy. nbgrader releases one without complaint when a marker is
mistyped or a cell has lost its metadata."""

import re
from difflib import get_close_matches

from autograde.notebook.cells import Notebook, check_calls, defines, is_answer, is_test

REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
MARKERS = [f"{edge} {region}" for region in REGIONS for edge in ("BEGIN", "END")]
SHORTEST_COPY = 60
"""A one-line solution may well appear in the lesson that teaches it."""


def find_leak(source: Notebook, released: Notebook) -> str | None:
    for number, cell in enumerate(source["cells"], 1):
        if problem := _bad_marker(cell["source"]):
            return f"cell {number} {problem}."
    tests = filter(is_test, released["cells"])
    checked = {name for cell in tests for name in check_calls(cell["source"]).values() if name}
    for number, cell in enumerate(released["cells"], 1):
        if "**Model answer.**" in cell["source"] or "**Rubric.**" in cell["source"]:
            return f"cell {number} holds a model answer or rubric, but is not marked as an answer."
        if not is_answer(cell) and any(defines(cell, name) for name in checked):
            return f"cell {number} defines an exercise's function, but is not marked as an answer."
        if holds_solution(cell["source"], source):
            return f"cell {number} holds a copy of a solution."
    return None


def holds_solution(text: str, source: Notebook) -> bool:
    """Whether the text has a marker that a release removes, or the code between two of them."""
    if any(sign in text for sign in (*MARKERS, "**Model answer.**", "**Rubric.**")):
        return True
    whole = "\n".join(cell["source"] for cell in source["cells"])
    regions = map(_squeezed, re.findall(r"BEGIN SOLUTION(.*?)#+ *END SOLUTION", whole, re.DOTALL))
    squeezed = _squeezed(text)
    return any(code in squeezed for code in regions if len(code) >= SHORTEST_COPY)


def _bad_marker(text: str) -> str | None:
    for line in text.splitlines():
        words = line.strip("#=<!-> \t").upper()
        fenced = line.lstrip().startswith(("#", "==", "<!--"))
        exact = any(marker in line for marker in MARKERS)
        if fenced and not exact and get_close_matches(words, MARKERS, cutoff=0.85):
            return f"has a mistyped marker, {line.strip()!r}"
    for region in REGIONS:
        if text.count(f"BEGIN {region}") != text.count(f"END {region}"):
            return f"has BEGIN {region} and END {region} markers that do not pair up"
    return None


def _squeezed(code: str) -> str:
    return re.sub(r"""#.*|[\s"']""", "", code)
