"""JavaScript, under Node. For a function, only the declarations that it needs are run."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from twoends.marking.arguments import Binding, Call
from twoends.marking.fault import BuildError, Fault
from twoends.marking.program import Entry, Probe
from twoends.marking.question import Question
from twoends.programs.exchange import Runner
from twoends.programs.languages.blank_bodies import is_blank_block
from twoends.programs.languages.comments import without_parsed_comments
from twoends.programs.languages.javascript.notation import JAVASCRIPT_NOTATION
from twoends.programs.languages.language import Language, Source, installed
from twoends.programs.languages.notation import Notation
from twoends.programs.languages.syntax import Node, identifiers, lines_of, parsed, text_of, within
from twoends.programs.outline import Function, Outline, reached, whole_program
from twoends.programs.sandbox.commands import build
from twoends.programs.sandbox.host import Host

_HOST = Path(__file__).with_name("host.js")
_READS_INPUT = re.compile(r"\b(stdin|readline|readFileSync)\b")
_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
_EXPORTS = ("module.exports", "exports")


class _Statement(NamedTuple):
    node: Node
    code: str
    binds: frozenset[str]
    mentions: frozenset[str]


class JavaScript(Language):
    @classmethod
    def tools(cls, file: str) -> tuple[str, ...]:
        return ("node", "nodejs")

    def without_comments(self, text: str) -> str:
        return without_parsed_comments(text, "javascript")

    def notation(self, file: str) -> Notation:
        return JAVASCRIPT_NOTATION

    def check(self, source: Source) -> None:
        if not parsed(source.code, "javascript").has_error:
            return
        file, path = source.file, self.supervisor.files / source.file
        if source.is_reduced:
            path = self.supervisor.new_folder() / path.name
            path.write_text(source.code, "utf-8")
        words = [installed(file, self.tools(file)), "--check", str(path)]
        if fault := build(self.supervisor, file, words):
            raise BuildError(file, fault._replace(words=fault.words.partition("\n    at ")[0]))

    def make_outline(self, source: Source) -> Outline:
        self.check(source)
        file, root = source.file, parsed(source.code, "javascript")
        declared = _declarations(root)
        found = (each for name, node, _code in declared for each in _functions(file, name, node))
        functions = list({each.entry.function: each for each in found}.values())
        if _READS_INPUT.search(source.code):
            functions.append(Function(whole_program(file, source.code, True), identifiers(root)))
        return Outline(functions)

    def runner(self, source: Source, entry: Entry, question: Question) -> Runner:
        node = installed(source.file, self.tools(source.file))
        if entry.is_whole_program:
            return self.command(source.file, [node, str(self.supervisor.files / source.file)])
        host = self.once(Host, self.supervisor, (node, "--stack-size=50000", str(_HOST)))
        binding, owner = Binding(entry, question), entry.function.partition(".")[0]
        fixed = {
            "file": source.file,
            "output": str(self.supervisor.streams.output),
            "statements": _needed_by(owner, parsed(source.code, "javascript")),
        }

        def run(probe: Probe, seconds: float) -> Fault | None:
            calls = [(_call_code(binding, each), each.is_reported) for each in binding.calls(probe)]
            request = json.dumps(fixed | {"calls": calls}) + "\n"
            return host.ask(request.encode(), seconds, may_exit=False)

        return run


def _call_code(binding: Binding, call: Call) -> str:
    texts = ["{}" if value is None else json.dumps(value) for value in call.values]
    count = len(binding.question.construct)
    made_with, arguments = ", ".join(texts[:count]), ", ".join(texts[count:])
    owner, _dot, method = binding.entry.function.partition(".")
    if not method:
        return f"{owner}({arguments})"
    return f"({owner}.{method} ? {owner} : new {owner}({made_with})).{method}({arguments})"


def _declarations(root: Node) -> Iterator[tuple[str, Node, str]]:
    """Each top-level name, its value, and a statement that defines it."""
    for node in root.named_children:
        node = node.child_by_field_name("declaration") or node
        if node.type == "expression_statement" and node.named_children:
            node = node.named_children[0]
        if node.type in ("function_declaration", "class_declaration"):
            yield text_of(node, "name"), node, text_of(node)
        elif node.type in ("lexical_declaration", "variable_declaration"):
            for each in (
                child for child in node.named_children if child.type == "variable_declarator"
            ):
                yield (
                    text_of(each, "name"),
                    each.child_by_field_name("value") or each,
                    f"var {text_of(each)}",
                )
        elif (
            node.type == "assignment_expression"
            and (value := node.child_by_field_name("right")).type in _FUNCTIONS
        ):
            name = text_of(node, "left")
            name = (
                text_of(value, "name") or "exported"
                if name in _EXPORTS
                else re.sub(r"^(module\.)?exports\.", "", name)
            )
            yield name.replace(".prototype", ""), value, f"{name} = {text_of(value)}"


def _functions(file: str, name: str, node: Node) -> Iterator[Function]:
    if node.type in _FUNCTIONS:
        yield _function(file, name, node, 0)
    elif node.type in ("class_declaration", "class"):
        members = node.child_by_field_name("body").named_children
        methods = {
            text_of(each, "name"): each for each in members if each.type == "method_definition"
        }
        made_with = _required(methods.pop("constructor")) if "constructor" in methods else 0
        for method, each in methods.items():
            yield _function(
                file,
                f"{name}.{method}",
                each,
                0 if text_of(each).startswith("static") else made_with,
            )


def _function(file: str, name: str, node: Node, constructor: int) -> Function:
    body = node.child_by_field_name("body")
    is_block = body.type == "statement_block"
    returns = not is_block or any(each.named_children for each in within(body, "return_statement"))
    entry = Entry(
        file,
        name,
        _required(node),
        constructor,
        prints=not returns,
        parameter_names=_parameter_names(node),
        is_blank=is_block and is_blank_block(body),
        lines=lines_of(node),
    )
    return Function(entry, identifiers(body))


def _parameter_names(function: Node) -> tuple[str, ...]:
    """The names of the parameters that we fill. One that has a default value is left alone."""
    listed = function.child_by_field_name("parameters")
    nodes = listed.named_children if listed else [function.child_by_field_name("parameter")]
    given = [each.child_by_field_name("left") or each for each in nodes[: _required(function)]]
    return tuple(map(text_of, given)) if all(each.type == "identifier" for each in given) else ()


def _required(function: Node) -> int:
    listed = function.child_by_field_name("parameters")
    types = [each.type for each in listed.named_children] if listed else ["identifier"]
    return types.count("identifier") or len(types[:1])


def _needed_by(name: str, root: Node) -> list[tuple[str, int]]:
    """The statements that it needs, with their lines: functions first, and no example's result."""
    declared = [
        _Statement(node, code, _bound_in(target), identifiers(node))
        for target, node, code in _declarations(root)
        if node.type in (*_FUNCTIONS, "class_declaration", "class") or name not in identifiers(node)
    ]
    names = reached([name], declared)
    kept = [(each.node, each.code) for each in declared if each.binds & names]
    # A loop that calls no function may be what fills a global table.
    functions = {bound for each in declared if each.node.type in _FUNCTIONS for bound in each.binds}
    for loop in (each for each in root.named_children if each.type == "for_statement"):
        if identifiers(loop) & names and not identifiers(loop) & functions:
            kept.append((loop, text_of(loop)))
    kept.sort(key=lambda each: (each[0].type != "function_declaration", each[0].start_byte))
    return [(code, node.start_point.row) for node, code in kept]


def _bound_in(target: str) -> frozenset[str]:
    """The names that a target such as `Game.run`, `total` or `[first, second]` binds."""
    return frozenset(re.findall(r"[\w$]+", target.partition(".")[0]))
