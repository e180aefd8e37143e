import numpy as np

from autograde.checking import Array, Case, Cases, Exercise, Generator


def tables(rng: Generator) -> Cases:
    """The first is not square, so the wrong axis raises an error that can be explained."""
    steps = np.array([[-1.0, -20.0], [0.0, 30.0], [1.0, -10.0]])
    yield Case(X=steps + [rng.integers(2, 9), 10 * rng.integers(4, 9)])
    for n, p in ((4, 4), (10, 3), (6, 1)):
        yield Case(X=rng.uniform(1, 20, (n, p)).round(1))


def column_means(c: Case) -> Array:
    return np.array([np.mean(column) for column in c.X.T])


exercise = Exercise(
    title="Centre the columns",
    cases=tables,
    returns="table",
    expect=lambda c: c.X - column_means(c),
    hints=[
        "You need `p` means. Which axis must disappear from the shape `(n, p)`?",
        "`X.mean(axis=0)` holds the means. Subtract it with `-`, because `-=` would change `X`.",
    ],
)


@exercise.mistake
def no_axis(X):
    """You subtract the mean of the whole table. Name an axis to get one for each column."""
    return X - np.mean(X)


@exercise.mistake
def rows_centred(X):
    """You have centred each row. A column's mean runs down the rows, along axis 0."""
    return [row - row.mean() for row in X]


@exercise.mistake
def means_returned(X):
    """These are the columns' means. Now subtract them from `X`."""
    return X.mean(axis=0)


@exercise.mistake
def sums_subtracted(X):
    """You subtract each column's sum. Use its mean."""
    return X - sum(X)


@exercise.mistake(raises="could not be broadcast")
def wrong_axis(X):
    """Two shapes do not fit together. You need one mean for each column, and `axis=0` gives that.
    `axis=1` gives one for each row."""
    return X - X.mean(axis=1)
