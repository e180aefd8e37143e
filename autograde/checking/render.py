"""Verdicts and hints as text and as HTML. Every word is escaped: some are the learner's."""

import re
from collections.abc import Sequence
from html import escape
from textwrap import indent

from autograde.checking.verdict import Outcome, Verdict

# Translucent tints and inherited text colours suit light and dark themes alike.
STYLES = {
    Outcome.PASSED: ("Passed", "0, 158, 115"),
    Outcome.FAILED: ("Not yet", "230, 159, 0"),
    Outcome.ERROR: ("Error in your code", "213, 94, 0"),
    Outcome.NOT_ATTEMPTED: ("Not attempted", "140, 140, 140"),
    Outcome.FAULT: ("The checker failed", "204, 121, 167"),
}
NOTICE_COLOUR = "86, 180, 233"


def headline(verdict: Verdict) -> str:
    return f"{STYLES[verdict.outcome][0]}: {verdict.title}."


def as_text(verdict: Verdict) -> str:
    lines = [" ".join(filter(None, [headline(verdict), verdict.problem, verdict.help]))]
    for label, text in verdict.details:
        lines.append(f"  {label:<9} " + indent(text, " " * 12).lstrip())
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", "\n".join(lines))  # no terminal codes


def as_html(verdict: Verdict, hints: Sequence[str] = (), last_resort: str = "") -> str:
    body = f"<strong>{escape(headline(verdict))}</strong> {inline(verdict.problem)}".strip()
    if verdict.help:
        body += f'<div style="margin-top: 0.4em">{inline(verdict.help)}</div>'
    for label, text in verdict.details:
        body += (
            '<div style="display: flex; margin-top: 0.4em">'
            f'<div style="min-width: 6em">{escape(label)}</div>'
            '<pre style="margin: 0; padding: 0; border: none; background-color: transparent; '
            f'white-space: pre-wrap">{escape(text)}</pre></div>'
        )
    return _box(body + folded_hints(hints, last_resort), STYLES[verdict.outcome][1])


def folded_hints(hints: Sequence[str], last_resort: str = "") -> str:
    """Each hint folded inside the one before, so that they come one at a time."""
    html = last_resort and f'<div style="margin-top: 0.4em">{inline(last_resort)}</div>'
    for number, text in reversed(list(enumerate(hints, 1))):
        html = (
            f'<details style="margin-top: 0.4em"><summary>Hint {number} of {len(hints)}</summary>'
            f"<div>{inline(text)}</div>{html}</details>"
        )
    return html


def notice(text: str, headline: str = "") -> str:
    """A hint, or anything else that is not a verdict."""
    return _box(
        (headline and f"<strong>{escape(headline)}</strong> ") + inline(text), NOTICE_COLOUR
    )


def printable(text: str) -> str:
    """A file's name could hold codes that a terminal obeys."""
    return "".join(c if c.isprintable() else " " for c in text)


def inline(text: str) -> str:
    """Escaped text, with `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _box(body: str, colour: str) -> str:
    return (
        '<div class="verdict tex2jax_ignore mathjax_ignore" style="padding: 0.6em 0.9em; '
        f'border-left: 4px solid rgb({colour}); background-color: rgba({colour}, 0.12)">'
        f"{body}</div>"
    )
