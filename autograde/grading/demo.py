"""A small invented class, as a Canvas archive, for `course grade --demo`."""

import io
import zipfile
from pathlib import Path

from autograde import files
from autograde.course import Course
from autograde.notebook import reading
from autograde.notebook.cells import Notebook, grade_id, is_answer

CHAPTER = "01-fitting-a-line"
BLANK = "raise NotImplementedError()"
SLIPS = {
    "sum": ("01-mse", "return np.sum((y - y_hat) ** 2)"),
    "sign": ("01-residuals", "return b + w * x - y"),
    "flat": ("01-forecast", "return LinearRegression().fit(x, y).predict(x_new)"),
    "invert": ("01-backwards", "w, b = np.polyfit(parent, child, 1)\n    return (height - b) / w"),
    "no-grid": ("01-grid-search", BLANK),
}
WRITTEN = {
    "01-newspaper": "A high $R^2$ still leaves big misses, like New York's. And the slope only "
    "compares states, so it cannot say what moving people would do.",
    "01-extra-lessons": "The lowest marks were partly bad luck, so they would rise anyway.",
}
STUDENTS = {
    "quillada_4101": [],
    "fennbo_LATE_4102": ["invert"],
    "marshcy_4103": ["sum", "invert"],
    "okoridee_4104": ["sign", "invert", "no-grid"],
    "林小雨_4105": ["flat"],
    "valeemil_4106": ["sum", "flat", "invert"],
}
ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Fitting a line (301)
    Points Possible,,,,,15
"Quill, Ada",4101,,aquill,A,
"Fenn, Bo",4102,,bfenn,A,
"Marsh, Cy",4103,,cmarsh,A,
"Okori, Dee",4104,,dokori,A,
林小雨,4105,,xlin,A,
"Vale, Emil",4106,,evale,A,
"Wren, Flo",4107,,fwren,A,
"Yarrow, Gus",4108,,gyarrow,A,
"""


def make(folder: Path) -> tuple[Path, Path]:
    """Write the archive and the class's Canvas gradebook, and return their paths."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, (student, slips) in enumerate(STUDENTS.items(), 90001):
            notebook = _notebook(dict(SLIPS[slip] for slip in slips))
            if student.startswith("vale"):  # as some editors leave it
                notebook["cells"] = [cell | {"metadata": {}} for cell in notebook["cells"]]
            archive.writestr(f"{student}_{number}_{CHAPTER}.ipynb", reading.dumps(notebook))
        archive.writestr("wrenflo_4107_90007_homework.pdf", "%PDF-1.7")
    paths = folder / "demo-submissions.zip", folder / "demo-gradebook.csv"
    files.write(paths[0], buffer.getvalue())
    files.write(paths[1], ROSTER)
    return paths


def _notebook(slips: dict[str, str]) -> Notebook:
    course = Course.installed()
    solved = {grade_id(c): c["source"] for c in reading.read(course.solution(CHAPTER))["cells"]}
    notebook = reading.read(course.released(CHAPTER))
    for cell in filter(is_answer, notebook["cells"]):
        name = grade_id(cell)
        if name in slips:
            cell["source"] = cell["source"].replace(BLANK, slips[name])
        else:
            lines = WRITTEN.get(name, solved[name]).splitlines()
            cell["source"] = "\n".join(line for line in lines if not line.strip().startswith("#"))
    return notebook
