"""Mutate each solution mechanically, and list the mutants that the checker lets through.

    uv run python -m tests.mutation [CHAPTER or EXERCISE ...]

A survivor means that the cases are too weak, or that the mutant is right too. Declare the second
kind with `equivalent(...)` in tests/answers. The exit status is 1 if any is left unexplained.
"""

import ast
import re
import sys
import time
from collections import Counter
from copy import deepcopy

from autograde.checking.judge import judge
from autograde.checking.observe import observe
from autograde.checking.verdict import Outcome
from tests import chapters
from tests.answers import equivalents_of

SECONDS = 3
OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
PAIRS = [("sum", "mean"), ("min", "max"), ("argmin", "argmax"), ("minimum", "maximum")]
NAMES = dict(PAIRS + [pair[::-1] for pair in PAIRS] + [("ones", "zeros"), ("zeros", "ones")])


def changed(node, **fields):
    node = deepcopy(node)
    for name, value in fields.items():
        setattr(node, name, value)
    return node


def variants(node):
    """Each thing that one node can be replaced by."""
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[only]):
            yield from (changed(node, ops=[op()]) for op in OPERATORS.get(type(only), []))
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=name) if name in NAMES:
            yield changed(node, attr=NAMES[name])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Call(keywords=keywords):
            for dropped in keywords:
                yield changed(node, keywords=[kept for kept in keywords if kept is not dropped])
            if ast.unparse(node.func) in ("abs", "np.abs", "np.sqrt", "np.sign"):
                yield node.args[0]
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.Break):
        yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(exercise):
    """Each mutant's source, by a name that shows the changed line."""
    source = chapters.solution_source(exercise)
    ours, inside = set(), False
    for number, line in enumerate(source.splitlines(), 1):
        inside = "BEGIN SOLUTION" in line or (inside and "END SOLUTION" not in line)
        ours |= {number} if inside else set()
    original, found = ast.unparse(ast.parse(source)).splitlines(), {}
    for i, node in enumerate(ast.walk(ast.parse(source))):
        for new in variants(node) if getattr(node, "lineno", 0) in ours else ():
            tree = ast.parse(source)
            mutant = ast.unparse(Replace(list(ast.walk(tree))[i], new).visit(tree))
            pairs = zip(original, mutant.splitlines(), strict=False)
            before, after = next(((a.strip(), b.strip()) for a, b in pairs if a != b), ("", ""))
            name = f"without: {before}" if after == "pass" else after
            if re.search(r"reshape\([^)]*-2", name):
                continue  # NumPy reads any negative length as -1
            found[name + " (again)" * (name in found)] = mutant
    return found


def survives(exercise, source):
    deadline = time.process_time() + SECONDS

    def watch(frame, *_):
        if frame.f_code.co_filename != "<answer>":
            return None
        if time.process_time() > deadline:
            raise TimeoutError  # a mutant may loop for ever
        return watch

    answer, tracer = chapters.define(exercise, source), sys.gettrace()
    trial = chapters.trial(exercise)
    brief = trial.brief
    sys.settrace(watch)
    try:
        seen = observe(brief, answer)
    finally:
        sys.settrace(tracer)
    verdict = judge(trial, seen)
    assert verdict.outcome is not Outcome.FAULT, f"{source}\n{verdict}"
    return verdict.outcome is Outcome.PASSED


def main(prefixes):
    tally = Counter({"killed": 0, "equivalent": 0, "unexplained": 0})
    for exercise in chapters.EXERCISES:
        if not exercise.startswith(tuple(prefixes) or ""):
            continue
        known = dict(equivalents_of(exercise))
        for name, source in mutants(exercise).items():
            if not survives(exercise, source):
                tally["killed"] += 1
            elif known.pop(name, None):
                tally["equivalent"] += 1
            else:
                tally["unexplained"] += 1
                print(f"{exercise} lets through: {name}")
        for name in known:
            print(f"{exercise} declares as equivalent, but has no such survivor: {name}")
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    return bool(tally["unexplained"])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
