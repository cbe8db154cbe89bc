"""The starter and the solution in OCaml."""

from textwrap import indent
from typing import Any, ClassVar

from twoends.game import Side
from twoends.i18n import _
from twoends.lesson.kit.compiled_dialect import CompiledDialect, Example
from twoends.lesson.kit.dialect import EXAMPLES, HOW, RULES, TITLE, paragraphs
from twoends.lesson.kit.statements import heading, parameter
from twoends.marking.question import Question
from twoends.play.wording import side_name

_TYPES = {"cards": "int array", "table": "int array array", "counterexample": "int array"}


class InOCaml(CompiledDialect):
    suffix, command = ".ml", "ocaml {file}"
    bodies: ClassVar[dict[str, str]] = {
        "greedy": """\
let rec play i j is_first =
  if i > j then 0
  else if $v.(i) >= $v.(j) then (if is_first then $v.(i) else 0) + play (i + 1) j (not is_first)
  else (if is_first then $v.(j) else 0) + play i (j - 1) (not is_first)
in
play 0 (Array.length $v - 1) true""",
        "counterexample": "[| 1; 1; 3; 2 |]",
        "table": """\
let n = Array.length $v in
let tv = Array.make_matrix ($size) ($size) 0 in
for i = $last downto $first do
  let s = ref 0 in
  for j = i to $last do
    s := !s + $v.($j);
    tv.(i).(j) <-
      $cell
  done
done;
tv""",
        "choice": "if i = j || $is_left then $left else $right",
        "parity": """\
let s = [| 0; 0 |] in
Array.iteri (fun k x -> s.(k mod 2) <- s.(k mod 2) + x) $v;
max s.(0) s.(1)""",
    }
    cells: ClassVar[dict[str, str]] = {
        "mover": "if i = j then !s else !s - min tv.(i + 1).(j) tv.(i).(j - 1)",
        "margin": "if i = j then !s else max ($v.($i) - tv.(i + 1).(j)) ($v.($j) - tv.(i).(j - 1))",
        "player1": """if (n - j + i) mod 2 = 0 then
        (if i = j then 0 else min tv.(i + 1).(j) tv.(i).(j - 1))
      else if i = j then !s
      else max ($v.($i) + tv.(i + 1).(j)) ($v.($j) + tv.(i).(j - 1))""",
    }
    left_is_best: ClassVar[dict[str, str]] = {
        "mover": "tv.(i + 1).(j) <= tv.(i).(j - 1)",
        "margin": "$v.($i) - tv.(i + 1).(j) >= $v.($j) - tv.(i).(j - 1)",
        "player1": "$v.($i) + tv.(i + 1).(j) >= $v.($j) + tv.(i).(j - 1)",
    }

    def side(self, side: Side) -> str:
        return side_name(side).capitalize()

    def name_of(self, question: Question) -> str:
        return question.function[0].lower() + question.function[1:]

    def signature(self, question: Question) -> str:
        parameters = [
            f"({parameter(name)} : {_TYPES.get(name, 'int')})" for name in question.arguments
        ]
        result = (_TYPES | {"choice": _("side_type")}).get(question.answer, "int")
        return f"let {self.name_of(question)} {' '.join(parameters) or '()'} : {result} ="

    def source(self, *, is_solved: bool) -> str:
        (left, right), side_type, to_do = map(self.side, Side), _("side_type"), _("To do.")
        parts = [_comment(_(TITLE), _(RULES), _(HOW)), f"type {side_type} = {left} | {right}"]
        for question in self.lab.questions:
            body = self.solution(question) if is_solved else f'failwith "{to_do}"'
            comment = _comment(heading(question), *self.statement(question))
            parts.append(f"{comment}\n{self.signature(question)}\n{indent(body, '  ')}")
        is_right, is_wrong, undone = self.messages("%s", "%s", "%s")
        calls = "".join(
            self._example(q, each) for q in self.lab.questions for each in self.examples(q)
        )
        examples = f"""{_comment(_(EXAMPLES))}
let () =
  let example call f expected =
    match f () with
    | exception Failure words when words = "{to_do}" -> Printf.printf "{undone}\\n" call
    | exception error -> Printf.printf "{is_wrong}\\n" call (Printexc.to_string error) expected
    | got when got = expected -> Printf.printf "{is_right}\\n" call got
    | got -> Printf.printf "{is_wrong}\\n" call got expected
  in
  let side = function {left} -> "{left}" | {right} -> "{right}" in
{calls}  ignore (example, side)
"""
        return "\n\n".join([*parts, examples])

    def _example(self, question: Question, example: Example) -> str:
        got = " ".join(
            [self.name_of(question), *(_literal(example.values[a]) for a in question.arguments)]
        )
        got = f"({got})" + (".({}).({})".format(*example.cell) if example.cell else "")
        is_side = isinstance(example.expected, Side)
        expected = (
            self.side(example.expected) if isinstance(example.expected, Side) else example.expected
        )
        shown = "side" if is_side else "string_of_int"
        return f'  example "{example.label}" (fun () -> {shown} {got}) "{expected}";\n'


def _literal(value: Any) -> str:
    return str(value) if isinstance(value, int) else "[| " + "; ".join(map(_literal, value)) + " |]"


def _comment(*texts: str) -> str:
    """A comment nests, and holds strings, so a question's name may hold neither."""
    text = paragraphs(*texts).translate(str.maketrans({"*": "×", '"': "”", "|": "¦"}))
    return f"(* {indent(text, '   ').lstrip()} *)"
