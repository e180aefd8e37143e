"""Where an oracle gives a pandas Series or DataFrame, a result is compared with it by label."""

from typing import Any

import numpy as np

from autograde.checking.values import LABELS, Wrong, is_table, labels_of

AXES = ("rows", "columns")


def has_table(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return is_table(value) or any(map(has_table, inner))


def aligned(got: Any, like: Any) -> Any:
    """Plain data without its labels, and with any table's rows and columns in the order of `like`.
    A plain array is taken to be in that order, and rows numbered from 0 are not labels."""
    if isinstance(like, tuple) and isinstance(got, list) and len(got) == len(like):
        return list(map(aligned, got, like))
    if not isinstance(got, dict):
        return got
    if LABELS in got:
        axes, values = got[LABELS], got.get("values", [])
    elif is_table(like) and like.ndim == 1:
        axes, values = [list(got)], list(got.values())
    else:
        return {
            k: aligned(v, like.get(k) if isinstance(like, dict) else None) for k, v in got.items()
        }
    if isinstance(like, dict) and len(axes) == 1:
        return dict(zip(axes[0], values, strict=False))
    for axis, (theirs, ours) in enumerate(
        zip(axes, labels_of(like) if is_table(like) else (), strict=False)
    ):
        if theirs != ours and ours != list(map(str, range(len(ours)))):
            if sorted(theirs) != sorted(ours) or len(set(ours)) < len(ours):
                found, wanted = (", ".join(labels[:12]) for labels in (theirs, ours))
                raise Wrong(
                    f"Your {AXES[axis]} are labelled {found}; they should be {wanted}.",
                    "wrong-labels",
                )
            values = np.take(np.array(values, object), list(map(theirs.index, ours)), axis).tolist()
    return values
