from collections.abc import Callable

import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from autograde.checking import Array, Case, Exercise, close

from ._shared import Fit, centre, problems, ridge, scaled, standardised_fit


def original_units(c: Case, spread: Array) -> Fit:
    b, w = ridge(c.X / spread, c.y, c.alpha)
    return b, w / spread


exercise = Exercise(
    title="Back to the original units",
    cases=problems,
    returns=("intercept", "weights"),
    expect=lambda c: original_units(c, c.X.std(axis=0)),
    hints=[
        "Multiply out one term, w′(x - mean)/s. What multiplies x, and what is left over?",
        "The new weights are `coef_` divided by the standard deviations. All the left-over "
        "terms go into the intercept.",
    ],
)


def weights_are(weights: Callable[[Case], Array]) -> Callable[[tuple[Array, Array], Case], bool]:
    return lambda got, c: close(got[1], weights(c))


@exercise.mistake(when=weights_are(lambda c: standardised_fit(c)[1]))
def still_standardised(X, y, alpha):
    """Your weights are per standard deviation. Divide each by its column's standard deviation to
    make it per unit."""
    scaler, model = scaled(alpha).fit(X, y)
    return model.intercept_, model.coef_


@exercise.mistake(when=weights_are(lambda c: standardised_fit(c)[1] * c.X.std(axis=0)))
def multiplied_by_spread(X, y, alpha):
    """You multiply the weights by the standard deviations. The features were divided by them, so
    multiplying out the brackets divides the weights too."""
    scaler, model = scaled(alpha).fit(X, y)
    w = model.coef_ * scaler.scale_
    return y.mean() - X.mean(axis=0) @ w, w


@exercise.mistake(when=weights_are(lambda c: standardised_fit(c)[1] / c.X.var(axis=0)))
def divided_by_variance(X, y, alpha):
    """Your weights are divided by the variances. Divide them once by the standard deviations, which
    a `StandardScaler` keeps in `scale_`."""
    s = StandardScaler().fit(X)
    m = Ridge(alpha=alpha).fit(s.transform(X), y)
    w = m.coef_ / s.var_
    return m.intercept_ - w @ s.mean_, w


@exercise.mistake
def not_scaled(X, y, alpha):
    """That is Ridge on the unscaled columns. `Ridge` only centres: standardise first."""
    model = Ridge(alpha).fit(X, y)
    return model.intercept_, model.coef_


@exercise.mistake
def sample_deviation(X, y, alpha):
    """Your standard deviations divide by n - 1, as pandas does. Divide by n, as NumPy and
    `StandardScaler` do."""
    sds = pd.DataFrame(X).std().to_numpy()
    w = Ridge(alpha).fit(centre(X) / sds, y).coef_ / sds
    return y.mean() - X.mean(axis=0) @ w, w


@exercise.mistake(when=weights_are(lambda c: original_units(c, c.X.std())[1]))
def one_spread_for_all(X, y, alpha):
    """You divide every column by the same number. Each needs its own: `X.std(axis=0)`."""
    w = Ridge(alpha).fit(centre(X) / X.std(), y).coef_ / X.std()
    return y.mean() - X.mean(axis=0) @ w, w


@exercise.mistake(when=weights_are(lambda c: original_units(c, c.X.std(axis=0))[1]))
def intercept_off(X, y, alpha):
    """Your weights are right. Subtracting the means also moved the intercept: take the standardised
    model's intercept, minus the means times your new weights."""
    scaler, model = scaled(alpha).fit(X, y)
    return model.intercept_, model.coef_ / scaler.scale_
