"""A paper's Markdown as Typst code, and that as a PDF. `paper.typ` holds the look."""

import json
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import pairwise

import typst
from markdown_it.tree import SyntaxTreeNode as Node

from twoends.render.formula import LONGEST_UNBROKEN, aligned, typst_math
from twoends.render.prose import parser

_LINE_LENGTH, _MOST_LINES_TOGETHER = 100, 27


def pdf(title: str, language: str, parts: Iterable[tuple[str, str]]) -> bytes:
    source = typst_source(title, language, parts)
    return typst.compile(source.encode(), pdf_tags=False)


def typst_source(title: str, language: str, parts: Iterable[tuple[str, str]]) -> str:
    """Each part is a label for its pages, and Markdown. All text goes in as string literals."""
    markdown = parser(language)
    bodies = (
        f"#part({_literal(title)}, {_literal(label)}, {_sections(Node(markdown.parse(text)))})"
        for label, text in parts
    )
    look = files(__package__).joinpath("paper.typ").read_text("utf-8")
    return "\n".join([look, f"#show: paper.with({_literal(title)}, {_literal(language)})", *bodies])


def _literal(value: object) -> str:
    if isinstance(value, list):
        return "(" + "".join(f"{_literal(item)}," for item in value) + ")"
    if isinstance(value, dict):
        return "(" + ",".join(f"{key}:{_literal(item)}" for key, item in value.items()) + ")"
    return json.dumps(value, ensure_ascii=False)


def _sections(root: Node) -> str:
    """A section stays on one page if it can. An exam's pages are set out by its figures."""
    nodes = root.children
    if any(node.type == "fence" and '"room"' in node.content for node in nodes):
        return f"{_joined(nodes)} + even-pages()"
    starts = {0, *(rank for rank, node in enumerate(nodes) if node.type == "heading"), len(nodes)}
    sections = (nodes[start:stop] for start, stop in pairwise(sorted(starts)))
    calls = (
        f"section({_literal(sum(map(_lines, each)) > _MOST_LINES_TOGETHER)}, {_joined(each)})"
        for each in sections
    )
    return "{" + ";".join(calls) + "}"


def _lines(node: Node) -> int:
    """Roughly. Typst could measure, but would take twice as long."""
    if node.type == "fence":
        is_figure = node.info == "figure"
        return int(json.loads(node.content)["lines"]) if is_figure else node.content.count("\n")
    if node.type == "inline":
        return 1 + len(node.content) // _LINE_LENGTH
    return (max if node.type == "tr" else sum)(map(_lines, node.children))


def _joined(nodes: Sequence[Node]) -> str:
    return "{" + ";".join(map(_code, nodes)) + "}" if nodes else '""'


def _items(nodes: Iterable[Node]) -> str:
    return "".join(f"{_joined(node.children)}," for node in nodes)


def _code(node: Node) -> str:
    match node.type:
        case "text":
            return _literal(node.content)
        case "softbreak":
            return '" "'
        case "math":
            code = typst_math(node.content)
            return code if len(node.content) > LONGEST_UNBROKEN else f"box({code})"
        case "row":
            return f"row({_literal(node.content.split())})"
        case "code_inline":
            return f"command({_literal(node.content)})"
        case "fence":
            return _fence(node.info, node.content)
        case "heading":
            return f"heading(level: {node.tag[1]}, {_joined(node.children)})"
        case "paragraph" if not node.hidden:
            follower = node.next_sibling
            leads_in = follower is not None and follower.type not in ("paragraph", "heading")
            return f"paragraph({_literal(leads_in)}, {_joined(node.children)})"
        case "table":
            return f"listing({''.join(_table(node))})"
    calls = {"strong": "strong", "em": "emph", "bullet_list": "list", "ordered_list": "enum"}
    if node.type.endswith("_list"):
        return f"{calls[node.type]}({_items(node.children)})"
    return f"{calls.get(node.type, '')}({_joined(node.children)})"


def _fence(kind: str, text: str) -> str:
    if kind == "figure":
        return f"drawn({_literal(json.loads(text))})"
    if kind == "math":
        return f"display({','.join(typst_math(side) for line in aligned(text) for side in line)})"
    return f"code({_literal(text.rstrip())})"


def _table(table: Node) -> Iterator[str]:
    [header], rows = table.children[0].children, table.children[-1].children
    sides = (str(cell.attrs.get("style", ":left")).partition(":")[2] for cell in header.children)
    yield f"({','.join(sides)},), ({_items(header.children)}), "
    yield from (_items(row.children) for row in rows)
