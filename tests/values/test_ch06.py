"""Chapter 6's reference values, and the rule that training error never rises with the degree."""

import re

import numpy as np
from pytest import approx

from autograde import load
from autograde.plotting import BIAS, HELD_OUT, VARIANCE
from tests.chapters import printed, solution
from tests.values.test_ch05 import (
    DIAMETER,
    PRICE,
    by_degree,
    lesson,
    never_rises,
    slider_curve,
    sliders,
    training_curves,
)

CHAPTER = "06-validation"
SHOWN = printed(CHAPTER)


def by_shortcut(x, y, degree):
    z = (x - x.mean()) / x.std()
    return solution("06-leave-one-out")(z[:, None] ** np.arange(1, degree + 1), y)


def loocv(x, y, degree):
    """The leave-one-out MSE, on which the shortcut and n separate fits must agree."""
    slow = solution("06-fold-errors")(x, y, degree, np.arange(len(y))[:, None]).mean()
    assert np.mean(by_shortcut(x, y, degree)[1] ** 2) == approx(slow)
    return slow


def test_the_cubic_is_best_in_training_and_worst_by_leave_one_out():
    errors = [f"{loocv(DIAMETER, PRICE, degree):.4g}" for degree in (1, 2, 3)]
    assert errors == ["7.865", "5.692", "59.26"]
    shown = re.findall(r"training MSE ([\d.]+), leave-one-out MSE ([\d.]+)", SHOWN)
    assert shown == list(zip(["1.750", "0.357", "0.102"], errors, strict=True))


def test_the_largest_pizza_undoes_the_cubic():
    h, misses = by_shortcut(DIAMETER, PRICE, 3)
    assert (h[-1], misses[-1]) == approx((0.9981, 16.5), abs=5e-5)
    assert misses[-1] * (1 - h[-1]) == approx(0.031, abs=5e-4)
    assert 500 < 1 / (1 - h[-1]) < 600
    assert misses[-1] ** 2 > 0.9 * misses @ misses


def test_auto_matches_islr():
    x, y = load("auto")[["horsepower", "mpg"]].to_numpy(float).T
    errors = [loocv(x, y, degree) for degree in range(1, 6)]
    assert errors == approx([24.23, 19.25, 19.33, 19.42, 19.03], abs=0.005)
    assert "[24.23 19.25 19.33 19.42 19.03]" in SHOWN
    assert lesson(CHAPTER).names["loocv"].argmin() + 1 == 7


def test_training_error_never_rises_in_any_fit_of_the_lesson():
    found = by_degree(CHAPTER)
    # The pizzas with and without one, the waves, a learning curve, the splits and the folds.
    assert {n for _, n, _ in found} >= {4, 5, 12, 10, 290, 294, 353}
    assert all(method != "raw" and never_rises(errors) for method, _, errors in found)


def test_training_error_never_rises_in_what_is_shown():
    (auto,) = training_curves(CHAPTER)
    assert never_rises(auto)
    assert never_rises([float(mse) for mse in re.findall(r"training MSE ([\d.]+)", SHOWN)])
    drawn = lesson(CHAPTER).curves
    learning = [y for xlabel, label, y in drawn if (xlabel, label) == ("training rows", "training")]
    assert len(learning) == 3 and all(map(never_rises, np.transpose(learning)))


def test_the_slider_shows_the_trade_off():
    (figure,) = sliders(CHAPTER)
    bias, variance, total = (np.array(slider_curve(figure, c)) for c in (BIAS, VARIANCE, HELD_OUT))
    names = lesson(CHAPTER).names
    x, Y, grid = names["x_wave"], names["Y_wave"], names["grid"]
    ours = [solution("06-bias-variance")(x, Y, d, grid, names["wave"](grid)) for d in range(11)]
    assert np.column_stack([bias, variance]) == approx(np.array(ours), abs=1e-4)
    assert total == approx(bias + variance + 0.09, abs=2e-4)
    assert np.all(np.diff(variance) > 0) and total.argmin() == 3
    assert (bias[3], variance[3]) == approx((0.006, 0.024), abs=5e-4)


def test_leakage_finds_a_signal_in_noise():
    names = lesson(CHAPTER).names
    leaky, honest = names["studies"].T
    assert np.sum(leaky < 1) == 18 and np.median(honest) > 1
    X, y = names["measurements"], names["outcome"]
    folds = [val for _, val in names["shuffled"].split(X)]
    assert f"inside each fold: {solution('06-honest-cv')(X, y, 10, folds):.2f}" in SHOWN
