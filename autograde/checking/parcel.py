"""Sending part of a check to a process that must not see the rest: a submission's, or a student's.

A parcel is a pickle that holds only what its value refers to. A check's functions go in as source
and tables as plain arrays, so that it opens under another Python and another pandas.
"""

import __future__

import ast
import builtins
import inspect
import io
import pickle
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from autograde.checking.inspection import global_names
from autograde.checking.observe import CHECKS


def pack(value: Any) -> bytes:
    _Packer(stream := io.BytesIO(), protocol=4).dump(value)
    return stream.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        module = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
        if isinstance(value, Path):
            raise pickle.PicklingError("Read files in `cases`, and put what is needed in the Case.")
        if not str(module).startswith(CHECKS):
            return (import_module, (module,)) if inspect.ismodule(value) else _table(value)
        if not inspect.isfunction(function := inspect.unwrap(value)):  # without its cache, say
            raise pickle.PicklingError(f"{value!r} cannot be sent. Use functions and plain data.")
        source, code = _source(function), function.__code__
        enclosed = (cell.cell_contents for cell in function.__closure__ or ())
        known = function.__globals__ | dict(zip(code.co_freevars, enclosed, strict=True))
        known["__file__"] = Path()
        used = {name: known[name] for name in global_names(_compiled(source)) if name in known}
        state = used, function.__defaults__, function.__kwdefaults__
        return _define, (source,), state, None, None, _bind


def _table(value: Any) -> Any:
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.DataFrame):
            return pd.DataFrame, (dict(value.items()), value.index)
        if isinstance(value, pd.Series | pd.Index) and not isinstance(value, pd.MultiIndex):
            kind = None if isinstance(value.dtype, pd.StringDtype) else value.dtype
            if isinstance(value, pd.Series):
                return pd.Series, (np.asarray(value), value.index, kind, value.name)
            return pd.Index, (np.asarray(value), kind, False, value.name)
    return NotImplemented


def _source(function: FunctionType) -> str:
    """The innermost `def` or `lambda` whose body holds all of the function's instructions."""
    if source := function.__globals__.get("__source__"):  # it came in a parcel itself
        return str(source)
    code = function.__code__
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if c is not None and c != d]
    nodes: list[Any] = [
        node
        for node in ast.walk(ast.parse(Path(code.co_filename).read_bytes()))
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and getattr(node, "name", "<lambda>") == code.co_name
        and min(n.lineno for n in [node, *getattr(node, "decorator_list", ())])
        == code.co_firstlineno
    ]
    for node in reversed(nodes if code.co_name == "<lambda>" else []):
        body = node.body
        first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        if all(first <= start and end <= last for start, end in spans):
            return ast.unparse(node)
    nodes[0].decorator_list = []
    return ast.unparse(nodes[0])


@cache
def _compiled(source: str) -> CodeType:
    module = compile(source, "<check>", "exec", __future__.annotations.compiler_flag)
    return [code for code in module.co_consts if inspect.iscode(code)][-1]


def _define(source: str) -> FunctionType:
    return FunctionType(
        _compiled(source), {"__name__": CHECKS, "__source__": source, "__builtins__": builtins}
    )


def _bind(function: FunctionType, state: tuple[Any, Any, Any]) -> None:
    used, function.__defaults__, function.__kwdefaults__ = state
    function.__globals__.update(used)
