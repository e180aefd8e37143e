"""The check behind check("starter-stiffness", ...): the id is the folder's name, then this file's.

Students never get this file. docs/authors.md describes every field.
"""

import numpy as np

from autograde.checking import Case, Cases, Exercise, Generator


def springs(rng: Generator) -> Cases:
    """The class is graded on other numbers than students see. A failure shows the first case."""
    for n in (3, 8, 20):
        stretch = np.sort(rng.uniform(1, 12, n)).round(1)
        force = (rng.uniform(0.5, 3) * stretch + rng.uniform(0.2, 1.5, n)).round(1)
        yield Case(stretch=stretch, force=force)


exercise = Exercise(
    title="A line through the origin",
    cases=springs,
    returns="slope",
    expect=lambda c: np.linalg.lstsq(c.stretch[:, None], c.force)[0][0],
    hints=[
        "Write down the RSS as a function of `w`, and set its derivative to zero.",
        "The result is the slope of chapter 1, but with nothing centred.",
    ],
    hidden=False,  # with True, students learn only whether the result has the right form
)


@exercise.mistake
def with_intercept(stretch, force):
    """That is the slope of a line that is free to miss the origin. Do not centre the data."""
    return np.polyfit(stretch, force, 1)[0]


@exercise.mistake
def mean_of_ratios(stretch, force):
    """You average each row's own slope, which gives the shortest stretches too much say. Minimise
    the sum of the squared misses."""
    return np.mean(force / stretch)
