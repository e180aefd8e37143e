"""The one error that is reported without a traceback."""


class CourseError(Exception):
    """Bad input. The message names the cause and, where there is one, the remedy."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()  # IPython shows this in place of our frames
