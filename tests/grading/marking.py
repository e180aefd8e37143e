"""Changing a gradebook as formgrader does."""

from nbgrader.api import Gradebook

from autograde.grading.store.classroom import COURSE_ID
from tests.submissions import ONE


def gradebook(root):
    return Gradebook(f"sqlite:///{root / 'gradebook.db'}", COURSE_ID)


def mark(root, student, cell, points, comment=None, chapter=ONE):
    with gradebook(root) as book:
        grade = book.find_grade(cell, chapter, chapter, student)
        grade.manual_score, grade.needs_manual_grade = points, False
        if comment:
            book.find_comment(cell, chapter, chapter, student).manual_comment = comment
        book.db.commit()
