from sklearn.linear_model import LinearRegression

from autograde.checking import Case, Exercise

from ._shared import on_line, samples

exercise = Exercise(
    title="Fit and predict with the library",
    cases=lambda rng: (
        Case(x=x, y=y, x_new=rng.uniform(-3, 9, len(x) // 2 + 1).round(1)) for x, y in samples(rng)
    ),
    returns="predictions",
    expect=lambda c: on_line(c.x, c.y, c.x_new),
    hints=[
        "Follow the code above: make the model, `fit` it, then `predict`.",
        "Both `x` and `x_new` need `.reshape(-1, 1)`. `y` stays flat.",
    ],
)


@exercise.mistake(raises=r"numbers of samples: \[1, |features, but LinearRegression is expecting 1")
def row_not_column(x, y, x_new):
    """`.reshape(1, -1)` makes one example with many features. You want `.reshape(-1, 1)`."""
    return LinearRegression().fit([x], y).predict([x_new])


@exercise.mistake
def old_rows(x, y, x_new):
    """These are the predictions at `x`. Predict at `x_new`."""
    X = x.reshape(-1, 1)
    return LinearRegression().fit(X, y).predict(X)


@exercise.mistake
def response_first(x, y, x_new):
    """You have fitted `x` from `y`. `fit` takes the features first and the response second."""
    return LinearRegression().fit(y.reshape(-1, 1), x).predict(x_new.reshape(-1, 1))
