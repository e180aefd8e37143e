"""Facts about a function's code. They only ever explain a wrong result; they never fail one."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType
from typing import Any


def global_names(code: CodeType) -> Iterator[str]:
    """The globals that a function reads, or any function inside it."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from global_names(inner)


def reads(answer: Any) -> tuple[str, str]:
    """The parameters that a function ignores, and the notebook's data that it reads."""
    if not inspect.isfunction(answer):
        return "", ""
    code = answer.__code__
    local, outer = set(code.co_cellvars), set()
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            local.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
        elif step.opname == "LOAD_GLOBAL":
            outer.add(step.argval)
    required = code.co_varnames[: code.co_argcount - len(answer.__defaults__ or ())]
    values = {name: answer.__globals__.get(name) for name in sorted(outer)}
    data = [
        name
        for name, value in values.items()
        if isinstance(value, int | float | list)
        or (hasattr(value, "ndim") and not callable(value) and not inspect.ismodule(value))
    ]
    unused = [name for name in required if name not in local]
    return ", ".join(f"`{name}`" for name in unused), ", ".join(f"`{name}`" for name in data)


def early_return(answer: Any) -> str:
    """A `return` that stands directly in a `for` loop, so that the loop cannot go round."""
    if dis.opmap["FOR_ITER"] not in getattr(getattr(answer, "__code__", None), "co_code", b""):
        return ""  # most answers have no loop, and reading their source is slow
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(answer)))
    except (OSError, TypeError, SyntaxError):
        return ""
    for loop in ast.walk(tree):
        if not isinstance(loop, ast.For):
            continue
        ends = [node for node in loop.body if isinstance(node, ast.Return)]
        if ends and not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
            return f"`{ast.unparse(ends[0])}`"
    return ""
