"""The checker itself, on small exercises of its own."""

import logging
import sys
import time
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from autograde import check, hint, solution
from autograde.checking import Case, Exercise, Wrong, close, parcel
from autograde.checking.exercise import Mistake
from autograde.checking.judge import examine, judge
from autograde.checking.observe import Observation
from autograde.checking.render import as_html, as_text
from autograde.checking.trial import Trial
from autograde.checking.verdict import Outcome
from autograde.errors import CourseError
from autograde.learning.feedback import NotPassedError
from autograde.notebook.cells import grade_id, is_answer
from tests.chapters import CHAPTERS, cells, define

CENTRE = Exercise(
    id="99-centre",
    title="Centre",
    cases=lambda rng: (Case(x=rng.normal(5, 2, n)) for n in (4, 9, 20)),
    returns="result",
    expect=lambda c: c.x - np.average(c.x),
    banned=["sklearn", "numpy.polyfit"],
    hints=["One.", "Two."],
)
MEAN = replace(CENTRE, expect=lambda c: np.average(c.x))
LESSON = np.arange(4.0)


def verdict(answer, exercise=CENTRE):
    return examine(Trial(exercise), answer)


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        iter,
        pd.DataFrame,
        np.asmatrix,
        lambda v: v[:, None],
        lambda v: v.astype(np.float32),
        lambda v: pd.Series(v, index=range(len(v), 0, -1)),
        lambda v: [Fraction(item) for item in v],
    ],
)
def test_any_form_of_an_array_passes(form):
    assert verdict(lambda x, unused=0: form(x - x.mean())).outcome is Outcome.PASSED


@pytest.mark.parametrize("form", [float, np.float32, np.array, Fraction, np.atleast_2d, pd.Series])
def test_any_form_of_a_number_passes(form):
    assert verdict(lambda x: form(x.mean()), MEAN).outcome is Outcome.PASSED


def in_place(x):
    x -= x.mean()
    return x


def first_pass_only(x):
    out = np.zeros(len(x))
    for i in range(len(x)):
        out[i] = x[i] - x.mean()
        return out


def scaled(x):
    from sklearn.preprocessing import scale

    return scale(x, with_std=False)


def unwritten(x):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("answer", "mistake", "words"),
    [
        (lambda x: print(x - x.mean()), "no-return", "Printed"),
        (lambda x: x[:, None] - x.mean() * np.ones(len(x)), "every-pair", "(4, 4)"),
        (lambda x: [], "ignores-arguments", "never uses `x`"),
        (lambda x: x[:0], "ignores-arguments", "same whatever"),
        (lambda x: x.mean(), "wrong-shape", "not a single number"),
        (lambda x: str(x), "wrong-type", "text"),
        (lambda x: 2 * (x - x.mean()), "constant-factor", "2 times"),
        (lambda x: (x - x.mean()) / len(x), "constant-factor", "1/n"),
        (lambda x: x.mean() - x, "flipped-sign", "sign"),
        (lambda x: np.log(x - x.mean()), "not-finite", "NaN"),
        (lambda x: (x - x.mean()).round(2), "rounded", "rounded"),
        (lambda x: (x - x.mean())[::-1], "swapped-order", "order"),
        (lambda x: LESSON - LESSON.mean(), "ignores-arguments", "notebook's `LESSON`"),
        (lambda x: abs(x - x.mean()), "sign-dropped", "signs"),
        (lambda x: (x - x.mean()) ** 2, "squared-result", "square"),
        (lambda x: (x - x.mean())[1:], "one-short", "first entry"),
        (lambda x: x - x.mean() + 1, "constant-shift", "+1"),
        (lambda x: x - np.median(x), "shared-shift", "same amount"),
        (lambda x: (x - x.mean()) / x.std(), "shared-factor", "same factor"),
        (lambda x: np.sort(x - x.mean()), "swapped-order", "wrong places"),
        (lambda x: (x - x.mean()).copy, "not-called", "Brackets"),
        (lambda x: x - x.mean, "not-called", "Brackets"),
        (lambda x: x ^ 2, "caret-for-power", "`**`"),
        (lambda x: x @ x[1:], "product-shapes", "matrix product"),
        (lambda x: np.linalg.lstsq(x[:, None], x), "whole-lstsq-result", "[0]"),
        (lambda x: np.linalg.lstsq(x[:, None], x)[1:], "whole-lstsq-result", "[0]"),
        (first_pass_only, "return-in-loop", "`return out`"),
        (in_place, "changed-inputs", "`x`"),
        (scaled, "used-library", "sklearn"),
        (lambda x: x - np.polyfit(x, x, 0), "used-library", "polyfit"),
        (lambda: 0, "wrong-signature", "`(x)`"),
        (lambda x: unwritten(x), "needs-unwritten", "`unwritten`"),
        (lambda x: x - x_bar, "undefined-name", "x_bar"),  # noqa: F821
        (3.0, "not-a-function", "function"),
    ],
)
def test_common_slips_are_named(answer, mistake, words):
    found = verdict(answer)
    assert found.outcome in (Outcome.FAILED, Outcome.ERROR)
    assert found.mistake == mistake
    assert words in as_text(found)


def test_the_part_that_is_right_is_named():
    pair = replace(CENTRE, returns=("mean", "spread"), expect=lambda c: (c.x.mean(), c.x.std()))
    assert "the right mean" in verdict(lambda x: (x.mean(), np.ptp(x)), pair).help
    assert verdict(lambda x: (x.mean(), x.var()), pair).mistake == "squared-result"
    assert verdict(lambda x: (x.std(), x.mean()), pair).mistake == "swapped-order"
    assert verdict(lambda x: (-x.mean(), -x.std()), pair).help.count("wrong sign") == 2
    assert verdict(lambda x: (x.max(), np.ptp(x)), pair).mistake is None


BY_TOWN = Exercise(
    title="By town",
    cases=lambda rng: [Case(t=pd.DataFrame({"town": list("abcab"), "y": rng.normal(size=5)}))],
    expect=lambda c: c.t.groupby("town").y.agg(["mean", "count"]),
)


@BY_TOWN.mistake
def sums(t):
    """Those are sums."""
    return t.groupby("town").y.agg(["sum", "count"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda right: right.iloc[::-1, ::-1], "Passed"),
        (lambda right: right.to_numpy(), "Passed"),
        (lambda right: right.set_axis(list("bca")), "Entry [a, mean]"),
        (lambda right: right.set_axis(["count", "mean"], axis=1), "Entry [a, mean]"),
        (lambda right: right.reset_index(drop=True), "labelled 0, 1, 2; they should be a, b, c"),
        (lambda right: right.assign(sum=right.prod(axis=1))[["count", "sum"]], "Those are sums"),
    ],
)
def test_a_table_is_compared_by_its_labels(change, words):
    found = verdict(lambda t: change(t.groupby("town").y.agg(["mean", "count"])), BY_TOWN)
    assert words in as_text(found)


def test_a_failure_shows_a_small_input_the_result_and_what_was_expected():
    details = dict(verdict(lambda x: x).details)
    assert list(details) == ["Input", "You got", "Expected"]
    assert details["Input"].count(",") == 3


def test_an_error_points_at_the_learners_line_alone():
    def answer(x):
        return np.linalg.inv(x)

    found = verdict(answer)
    assert found.outcome is Outcome.ERROR
    assert "return np.linalg.inv(x)" in dict(found.details)["Where"]
    assert not any(word in as_text(found) for word in ("autograde", "site-packages"))


def test_warnings_logs_and_prints_cost_nothing_and_leave_stderr_empty(capfd):
    def noisy(x):
        logging.getLogger("learner").error("oh")
        print(np.log(-abs(x)), file=sys.stderr)
        return x - x.mean()

    assert verdict(noisy).outcome is Outcome.PASSED
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("part", ["cases", "expect", "judge", "observe"])
def test_our_own_fault_is_never_the_learners(part):
    found = verdict(lambda x: x - x.mean(), replace(CENTRE, **{part: lambda *_: 1 / 0}))
    assert found.outcome is Outcome.FAULT
    assert "not in your answer" in found.problem


def test_an_observer_can_fail_an_answer_by_name():
    def objects(answer, case):
        raise Wrong("It varies.", "unseeded")

    exercise = replace(CENTRE, observe=objects, mistakes=[Mistake("unseeded", "Seed it.")])
    found = verdict(lambda x: x, exercise)
    assert (found.outcome, found.mistake, found.help) == (Outcome.FAILED, "unseeded", "Seed it.")


def test_a_mistake_is_a_learners_code_with_its_help():
    exercise = replace(CENTRE, mistakes=[])

    @exercise.mistake
    def median_for_mean(x):
        """Use the
        mean."""
        x -= np.median(x)  # on a copy of the case
        return list(x)

    @exercise.mistake
    def breaks(x):
        """Never named, and never the checker's fault."""
        return x[100]

    found = verdict(lambda v: (v - np.percentile(v, 50))[:, None], exercise)
    assert (found.mistake, found.help) == ("median-for-mean", "Use the mean.")
    with pytest.raises(ValueError, match="docstring"):
        exercise.mistake(lambda x: x)


def test_two_mistakes_with_one_result_name_neither():
    twins = [Mistake(name, "Help.", gives=lambda c: c.x) for name in "ab"]
    assert verdict(lambda x: x, replace(CENTRE, mistakes=twins[:1])).mistake == "a"
    assert verdict(lambda x: x, replace(CENTRE, mistakes=twins)).mistake not in ("a", "b")


def test_the_learners_text_is_escaped():
    def answer(x):
        print("<img src=x onerror=alert(1)>")
        raise ValueError("<script>\x1b[2J")

    found = verdict(answer)
    assert "<script" not in as_html(found) and "<img" not in as_html(found)
    assert "\x1b" not in as_text(found)


def test_help_and_hints_show_their_code_as_code():
    html = as_html(verdict(lambda x: x ^ 2), ["Is `a < b`?", "Two."], "Try `c`.")
    assert all(f"<code>{code}</code>" in html for code in ("**", "a &lt; b", "c"))
    assert html.endswith("</div></details></details></div>")


def test_a_function_from_a_parcel_can_call_code_that_imports():
    function = parcel._define("lambda parse: parse('1', '%d').tm_mday")
    assert function(time.strptime) == 1  # which imports through its caller's globals


def test_tolerance_follows_the_size_of_the_values():
    assert close(np.array([1e-16, 5.0]), np.array([0.0, 5.0]))
    assert not close(np.array(1e-12), np.array(5e-9))
    assert not close(np.array([]), np.array(1.0))
    assert not close(np.array(1.0), np.ones(3))


def test_only_nbgrader_gets_an_exception(capsys, monkeypatch):
    check("01-mse", lambda y, y_hat: np.sum((y - y_hat) ** 2))
    assert capsys.readouterr().out.startswith("Not yet: Mean squared error. Your MSE is")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(NotPassedError, match="That is the RSS"):
        check("01-mse", lambda y, y_hat: np.sum((y - y_hat) ** 2))


def test_hints_come_one_at_a_time(capsys):
    hint("01-mse")
    first = capsys.readouterr().out
    assert 'hint("01-mse", 2)' in first and "np.mean" not in first
    hint("01-mse", 2)
    last = capsys.readouterr().out
    assert "np.mean" in last and 'solution("01-mse")' in last and "solution" not in first
    hint("01-newspaper")
    assert 'solution("01-newspaper")' in capsys.readouterr().out


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_answer_has_a_solution_without_markers_or_rubric(chapter, capsys):
    for cell in filter(is_answer, cells(chapter)):
        solution(grade_id(cell))
        shown = capsys.readouterr().out
        assert "SOLUTION" not in shown and "Rubric" not in shown
        if cell["cell_type"] == "code":
            answer = define(grade_id(cell), shown.split("```")[1].removeprefix("python"))
            assert callable(answer) and "return" in shown
        else:
            assert cell["source"][20:80] in shown


@pytest.mark.parametrize("name", ["01-msse", "1.3", 3, None])
def test_an_unknown_name_is_explained(name):
    for call in (solution, hint, lambda name: check(name, len)):
        with pytest.raises(CourseError, match="01-mse"):
            call(name)


@pytest.mark.parametrize("end", ["\n", " "])
def test_prints_in_a_loop_take_a_few_lines(end):
    def chatty(x):
        for i in range(5000):
            print(i, end=end)

    printed = dict(verdict(chatty).details)["Printed"]
    assert printed.count("\n") <= 5 and len(printed) < 420 and printed.endswith("[...]")


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
)


@given(JSON | st.fixed_dictionaries({"results": st.lists(JSON, max_size=4), "slip": JSON}))
def test_no_forged_report_passes_or_breaks_the_judge(report):
    found = judge(Trial(CENTRE), Observation.from_untrusted(report))
    assert found.outcome in (Outcome.FAILED, Outcome.ERROR)


@given(arrays(float, st.integers(1, 8), elements=st.floats(1e-3, 1e9)))
def test_float32_agrees_and_a_tenth_of_a_percent_does_not(values):
    assert close(values.astype(np.float32), values)
    assert not close(values * 1.001, values)
