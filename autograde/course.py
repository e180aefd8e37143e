"""Where the chapters are."""

import sysconfig
from dataclasses import dataclass
from pathlib import Path

from autograde.errors import CourseError


@dataclass(frozen=True)
class Course:
    """A folder with `solutions/` and `notebooks/`: the course itself, or a class's version."""

    root: Path

    @classmethod
    def installed(cls) -> "Course":
        """The checkout, or the shared data that a wheel installs outside the importable code."""
        checkout = Path(__file__).parent.parent
        if (checkout / "solutions").is_dir() and (checkout / "pyproject.toml").is_file():
            return cls(checkout)
        for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
            shared = Path(sysconfig.get_path("data", scheme), "share", "least-squares-to-lasso")
            if shared.is_dir():
                return cls(shared)
        raise CourseError("The chapters are missing from this installation. Please reinstall.")

    @property
    def chapters(self) -> list[str]:
        folders = sorted(path.name for path in (self.root / "solutions").glob("*"))
        return [name for name in folders if self.solution(name).is_file()]

    @property
    def appendices(self) -> list[Path]:
        return sorted(self.root.glob("appendices/*.md"))

    def solution(self, chapter: str) -> Path:
        return self.root / "solutions" / chapter / f"{chapter}.ipynb"

    def released(self, chapter: str) -> Path:
        return self.root / "notebooks" / chapter / f"{chapter}.ipynb"

    def chapter_named(self, name: str) -> str:
        """The chapter that "7", "07", "ridge" or "07-ridge" means."""
        wanted = name.casefold().rstrip("/\\")
        for chapter in self.chapters:
            if wanted in (chapter, chapter[3:]) or wanted.zfill(2) == chapter[:2]:
                return chapter
        known = ", ".join(self.chapters)
        raise CourseError(f"{name!r} is neither a notebook nor a chapter. The chapters: {known}.")
