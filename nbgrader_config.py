"""Stock nbgrader on this repository. A class folder made by `course grade` has its own."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "least-squares-to-lasso"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "notebooks"
c.CourseDirectory.ignore = [".*", "*.pyc", "__pycache__", "feedback", "checks"]
