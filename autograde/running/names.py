"""Which global names a code cell reads and which it changes."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

MUTATORS = re.compile(r"(partial_)?fit.*|set_params|append|extend|insert|pop|sort|update|add|fill")
MOST_PARSED = 100_000
WORD = re.compile(r"[^\W\d]\w*")
ANYTHING = {"globals", "locals", "vars", "dir", "eval", "exec", "get_ipython", "__main__"}
ANYTHING |= {"__globals__", "f_globals", "modules"}
"""Code that uses one of these could reach any name."""


@dataclass(frozen=True)
class Names:
    now: frozenset[str]
    """Read when the cell runs."""
    later: frozenset[str]
    """Read by its functions, whenever they are called."""
    defines: frozenset[str]
    """By a `def` at the top level, which replaces whatever the name meant before."""
    assigns: frozenset[str]
    """By `=` at the top level, which does the same unless it fails."""
    changes: frozenset[str]
    """Relied on only for the course's own lesson cells, where a test holds it."""


@lru_cache(maxsize=4096)
def names(source: str) -> Names:
    try:
        if len(source) > MOST_PARSED:
            raise ValueError
        tree, table = ast.parse(source), symtable.symtable(source, "cell", "exec")
        now, bound = set(), set[str]()
        for statement in tree.body:
            now |= set(_reads(statement)) - bound
            if isinstance(statement, ast.Assign):
                bound.update(*map(_bound, statement.targets))
        changes = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        later = {name for scope in table.get_children() for name in _globals(scope)}
        later.update(_unnamed(nodes := list(ast.walk(tree))))
        defines = frozenset(node.name for node in tree.body if isinstance(node, ast.FunctionDef))
        changes.update(_mutated(nodes))
        return Names(
            frozenset(now), frozenset(later), defines, frozenset(bound), frozenset(changes)
        )
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        words = frozenset(WORD.findall(source))  # magics, say: assume the most
        return Names(words, words, frozenset(), frozenset(), words)


def _bound(target: ast.expr) -> list[str]:
    targets = target.elts if isinstance(target, ast.Tuple) else [target]
    return [node.id for node in targets if isinstance(node, ast.Name)]


def _reads(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Load() | ast.Del()) | ast.AugAssign(target=ast.Name(name)):
            yield name
        case ast.alias(name="__main__") | ast.ImportFrom(module="__main__"):
            yield "__main__"
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.FunctionDef):  # the body runs later
        children = iter([node.args, *node.decorator_list])
    for child in children:
        yield from _reads(child)


def _unnamed(nodes: list[ast.AST]) -> Iterator[str]:
    """Names that a library may look up, as in `df.query("x > @cutoff")` or a formula."""
    docstrings = {node.value for node in nodes if type(node) is ast.Expr}
    for node in nodes:
        if type(node) is ast.Attribute and node.attr in ANYTHING:
            yield node.attr
        elif type(node) is ast.Constant and node not in docstrings:
            yield from WORD.findall(text) if re.search("[@~]", text := str(node.value)) else ()


def _globals(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for child in scope.get_children():
        yield from _globals(child)


def _mutated(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Subscript(target, ctx=ast.Store()) | ast.Attribute(target, ctx=ast.Store()):
                yield from _reads(target)
            case ast.Call(
                ast.Attribute(ast.Name(name) | ast.Subscript(ast.Name(name)), method)
            ) if MUTATORS.fullmatch(method):
                yield from {name} - {"np", "Polynomial"}  # np.append and Polynomial.fit build anew
            case ast.Name(name) if "rng" in name:  # any use of a generator advances it
                yield name


# Parsing a learner's "\d" would otherwise print a warning in the grader's terminal.
warnings.filterwarnings("ignore", module="<unknown>|cell$")
