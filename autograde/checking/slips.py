"""What to say of the slips that any exercise can meet. Each is a fact, never a guess."""

HELP = {
    "not-a-function": "The check needs the function itself. Has its name been reused for a value?",
    "not-defined": "Keep the function's name as given, and make sure that its cell runs.",
    "no-return": "End the function with `return` and the result. Printing it is not enough, and "
    "in-place calls such as `.sort()` return None.",
    "wrong-type": "The task says what to return.",
    "wrong-shape": "Print `.shape` after each step to find where it goes astray.",
    "wrong-labels": "Any order will do, but the labels must be as the task says.",
    "missing-key": "Spell each key exactly as the task does, capitals included.",
    "not-finite": "The usual causes are a division by zero, the log or root of something that is "
    "not positive, an overflow, the mean of nothing, and a gap in a pandas table.",
    "changed-inputs": "`-=`, `*=`, assigning to `a[...]`, `.pop` and `inplace=True` write into the "
    "caller's data, even after `new = a`, which is only a second name. Work on a `.copy()`.",
    "used-library": "This exercise is to be done from scratch. Keep the library for checking your "
    "result afterwards, outside the function.",
    "wrong-signature": "Keep the parameters of the `def` line that you were given.",
    "unusable-result": "Your function ran, but the check could not use what it returned.",
    "whole-lstsq-result": "`np.linalg.lstsq` returns four things. Add `[0]` for the coefficients.",
    "needs-unwritten": "Finish that exercise first, or do its work here.",
}
ERRORS = {
    "undefined-name": (
        "^(NameError|UnboundLocalError)",
        "A name is used before it has a value. Check its spelling, and that the line or cell "
        "which defines it comes earlier and has been run.",
    ),
    "caret-for-power": (
        r"xor'|for \^",
        "In Python a power is written `**`. The `^` sign means something else.",
    ),
    "not-called": (
        r"(operand|bad).*(method|function|Dispatcher)'|(method|function)' object (has no|is not)",
        "A function is used without being called. Brackets call it: `x.mean()`, not `x.mean`.",
    ),
    "not-a-call": (
        r"'(numpy\.\w+|int|float|tuple|list|Series|DataFrame)' object is not callable",
        "Round brackets follow something that is not a function. A product needs its `*`, an "
        "index needs square brackets, and `.shape` and `.T` take no brackets at all.",
    ),
    "model-not-made": (
        "got estimator class instead|no attribute '_validate_params'|fit\\(\\) missing 1 required",
        "A model needs brackets to be made, as in `LinearRegression().fit(X, y)`, and `fit` "
        "needs both the features and the response.",
    ),
    "not-fitted": (
        r"^NotFittedError|has no attribute '(coef|intercept|mean|scale)_'",
        "This model has not learned that. Call `fit` first, on the same model.",
    ),
    "brackets-missing": (
        r"stack\(\) takes 1 positional|Cannot interpret '\d+' as a data type",
        "A pair of brackets is missing. The arrays to stack go in one list, and a shape goes in "
        "one tuple: `np.column_stack([a, b])` and `np.zeros((rows, columns))`.",
    ),
    "flat-features": (
        "Expected (a )?2.?(D array|dimensional container)",
        "scikit-learn wants the features as a table, in `fit` and in `predict` alike. One feature "
        "becomes a column with `.reshape(-1, 1)`, and a single number a table with `[[v]]`.",
    ),
    "product-shapes": (
        "mismatch in its core dimension|not aligned|does not have enough dimensions",
        "The two sides of a matrix product do not fit. The left one's columns must be as many as "
        "the right one's rows, and neither may be a single number. Print both shapes.",
    ),
    "entrywise-shapes": (
        "could not (be )?broadcast",
        "Two arrays whose shapes do not fit were combined entry by entry; the error shows both "
        "shapes. Find which of the two is not the shape that you meant. If both are, you may want "
        "the matrix product `@`.",
    ),
    "one-test-for-an-array": (
        "truth value of an? (array|Series)",
        "`if`, `and`, `or`, `max` and `min` take one value at a time. For a whole array there "
        "are `np.where`, `&`, `|`, `np.maximum` and `np.minimum`. Each side of an `&` "
        "needs brackets of its own.",
    ),
    "one-number-only": (
        "arrays can be converted to Python scalars|array element with a sequence",
        "Several values were given where only one number fits, as in `math.exp`, `float` or one "
        "entry of an array.",
    ),
    "past-the-end": (
        "is out of bounds for axis|index out of range",
        "You ask for an entry that is not there. Counting starts at 0, so the last of k entries "
        "is number k - 1. Check that you count along the right axis.",
    ),
    "unpacking": (
        "values to unpack|cannot unpack",
        "The names on the left of `=` are not as many as the values on the right.",
    ),
    "singular": (
        "Singular matrix",
        "The matrix has no inverse, because one of its columns is a mixture of the others.",
    ),
}
"""Errors that mean the same anywhere: a pattern and its help. An exercise's own come first."""

FIRST_HAND = {
    "not-a-function": "What was passed to the check is not a function.",
    "not-defined": "Run from the top, the notebook never defines {}.",
    "changed-inputs": "Your function changes its argument {}.",
    "used-library": "Your function calls {}.",
    "wrong-signature": "Your function could not be called with {}.",
    "needs-unwritten": "Your function calls {}, which is not written yet.",
}
"""What to say of the slips that `observe` reports, with their subject filled in."""
