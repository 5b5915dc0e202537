"""One parsed file, and as much about its names as can be told without running it."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# What a check yields: a rule's name and a message.
Faults = Iterator[tuple[str, str]]

_PACKAGES = ("coldsnap", "coldsnap_ui", "coldsnap_boards", "coldsnap_sim", "coldsnap_tools")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DISPLAYS = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.JoinedStr: "str",
}


class Source:
    def __init__(self, text: str, path: Path) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.path = path
        self.package = self.package_of(path)
        self.tree = ast.parse(text)
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.nodes = list(_running(self.tree))
        self.imported: dict[str, str] = {}
        self.defined: set[str] = set()
        # By scope and name, or by None and an attribute's name: what is assigned, and what is annotated.
        self._values: dict[tuple[ast.AST | None, str], list[ast.expr | None]] = defaultdict(list)
        self._annotations: dict[tuple[ast.AST | None, str], ast.expr] = {}
        for node in ast.walk(self.tree):
            self._note(node)

    @staticmethod
    def package_of(path: Path) -> str:
        return next((part for part in reversed(path.absolute().parts) if part in _PACKAGES), "")

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def dotted(self, node: ast.AST) -> str:
        """The full name of something imported, such as `displayio.Bitmap`, or nothing."""
        if isinstance(node, ast.Name):
            return "" if self._key(node) in self._values else self.imported.get(node.id, "")
        if isinstance(node, ast.Attribute) and (owner := self.dotted(node.value)):
            return f"{owner}.{node.attr}"
        return ""

    def builtin(self, node: ast.AST) -> str:
        """The name, if this is one that the file does not define."""
        return node.id if isinstance(node, ast.Name) and node.id not in self.defined else ""

    def kind(self, node: ast.AST | None, depth: int = 0) -> str:
        """An expression's type, such as `bytearray` or `displayio.Bitmap`, or nothing where it is unsure."""
        if node is None or depth > 5:
            return ""
        if isinstance(node, ast.Constant):
            return type(node.value).__name__
        if isinstance(node, ast.Call):
            return self.dotted(node.func) or self.builtin(node.func)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return self.kind(node.value, depth + 1)
        if isinstance(node, ast.Name | ast.Attribute):
            if name := self.dotted(node):
                return "=" + name  # the imported thing itself, not an instance of it
            key = self._key(node)
            if key in self._annotations:
                return self._annotated(self._annotations[key])
            kinds = {self.kind(value, depth + 1) for value in self._values.get(key, ())} - {"NoneType"}
            return kinds.pop() if len(kinds) == 1 else ""
        return _DISPLAYS.get(type(node), "")

    def _annotated(self, node: ast.expr) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node = ast.parse(node.value, mode="eval").body
        if isinstance(node, ast.BinOp) and ast.unparse(node.right) == "None":
            node = node.left
        if isinstance(node, ast.Subscript):
            node = node.value
        return self.dotted(node) or self.builtin(node)

    def _scopes(self, node: ast.AST) -> list[ast.AST]:
        return [outer for outer in self.ancestors(node) if isinstance(outer, _FUNCTIONS)] + [self.tree]

    def _key(self, node: ast.Name | ast.Attribute) -> tuple[ast.AST | None, str]:
        if isinstance(node, ast.Attribute):
            # Another object's attribute may only share its name with one of ours.
            return None, node.attr if ast.unparse(node.value) == "self" else ""
        keys = [(scope, node.id) for scope in self._scopes(node)]
        return next((key for key in keys if key in self._values), keys[-1])

    def _note(self, node: ast.AST) -> None:
        parent = self.parents.get(node)
        if isinstance(node, ast.alias):
            name = node.asname or node.name.partition(".")[0]
            origin = f"{parent.module}.{node.name}" if isinstance(parent, ast.ImportFrom) else node.name
            self.imported[name] = origin if node.asname or isinstance(parent, ast.ImportFrom) else name
            self.defined.add(name)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            self.defined.add(node.name)
        elif isinstance(node, ast.arg):
            self.defined.add(node.arg)
            self._values[self._scopes(node)[0], node.arg].append(None)
            if (
                node.annotation
                and isinstance(parent, ast.arguments)
                and node not in (parent.vararg, parent.kwarg)
            ):
                self._annotations[self._scopes(node)[0], node.arg] = node.annotation
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            key: tuple[ast.AST | None, str]
            if isinstance(node, ast.Attribute):
                key = self._key(node)
            elif parent and isinstance(self.parents[parent], ast.ClassDef):
                key = None, node.id
            else:
                self.defined.add(node.id)
                key = self._scopes(node)[0], node.id
            if key[1]:
                self._values[key].append(parent.value if isinstance(parent, ast.Assign) else None)
                if isinstance(parent, ast.AnnAssign):
                    self._annotations[key] = parent.annotation


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that a board runs: not annotations, docstrings, or what `if TYPE_CHECKING` guards."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield node
    guarded = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns") and not (guarded and field == "body"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _running(child)
