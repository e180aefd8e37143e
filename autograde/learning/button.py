"""The page behind JupyterLab's "Check my work". Run as a module, in the workspace, it prints the
summary of the notebook that it is given; or of the whole course, if that is not a chapter."""

import sys
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from autograde.checking import render
from autograde.course import Course
from autograde.errors import CourseError
from autograde.learning.summary import summarise
from autograde.learning.workspace import signs_of_chapters
from autograde.notebook import reading


def page(path: Path) -> str:
    course = Course.installed()
    try:
        is_chapter = reading.identify(reading.read(path), signs_of_chapters(course.around(Path())))
        summary = summarise(course, [str(path)] if is_chapter else [])
    except (CourseError, OSError) as error:
        return render.notice(str(error), "Not checked.")
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    return templates.get_template("button.html").render(
        summary=summary,
        styles=render.STYLES,
        box=render.as_html,
        inline=render.inline,
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(page(Path(sys.argv[1])).encode(errors="replace"))
