"""The starter and the solution in C and in Java, whose loops are the same."""

import re
from textwrap import indent
from typing import Any, ClassVar

from twoends.game import Side
from twoends.i18n import _
from twoends.lesson.kit.compiled_dialect import CompiledDialect, Example
from twoends.lesson.kit.dialect import EXAMPLES, HOW, RULES, TITLE, paragraphs
from twoends.lesson.kit.statements import heading, parameter
from twoends.marking.question import Question


class _WithBraces(CompiledDialect):
    quote = "'"
    bodies: ClassVar[dict[str, str]] = {
        "greedy": """\
$count
int i = 0, j = n - 1;
$number total = 0;
for (int k = 0; k < n; k++) {
    $number x = $v[i] >= $v[j] ? $v[i++] : $v[j--];
    if (k % 2 == 0) total += x;
}
return total;""",
        "counterexample": "$trap",
        "table": """\
$count
$make
for (int i = $last; i >= $first; i--) {
    $number s = 0;
    for (int j = i; j <= $last; j++) {
        s += $v[$j];
        $cell
    }
}
$give""",
        "choice": "return i == j || $is_left ? $left : $right;",
        "parity": """\
$count
$number a = 0, b = 0;
for (int k = 0; k + 1 < n; k += 2) {
    a += $v[k];
    b += $v[k + 1];
}
return $max(a, b);""",
    }
    cells: ClassVar[dict[str, str]] = {
        "mover": "tv[i][j] = i == j ? s : s - $min(tv[i + 1][j], tv[i][j - 1]);",
        "margin": "tv[i][j] = i == j ? s : $max($v[$i] - tv[i + 1][j], $v[$j] - tv[i][j - 1]);",
        "player1": """if ((n - j + i) % 2 == 0)
            tv[i][j] = i == j ? 0 : $min(tv[i + 1][j], tv[i][j - 1]);
        else
            tv[i][j] = i == j ? s : $max($v[$i] + tv[i + 1][j], $v[$j] + tv[i][j - 1]);""",
    }
    left_is_best: ClassVar[dict[str, str]] = {
        "mover": "tv[i + 1][j] <= tv[i][j - 1]",
        "margin": "$v[$i] - tv[i + 1][j] >= $v[$j] - tv[i][j - 1]",
        "player1": "$v[$i] + tv[i + 1][j] >= $v[$j] + tv[i][j - 1]",
    }

    def unwritten(self, question: Question) -> str:
        raise NotImplementedError

    def functions(self, is_solved: bool) -> str:
        parts = []
        for question in self.lab.questions:
            body = self.solution(question) if is_solved else self.unwritten(question)
            body = indent("\n".join(filter(None, body.split("\n"))), "    ")
            comment = _comment(heading(question), *self.statement(question))
            parts.append(f"{comment}\n{self.signature(question)} {{\n{body}\n}}")
        return "\n\n".join(parts)

    def expected(self, example: Example) -> str:
        return (
            self.side(example.expected)
            if isinstance(example.expected, Side)
            else str(example.expected)
        )


class InC(_WithBraces):
    suffix, command = ".c", "gcc {file} -o lab && ./lab"

    @property
    def number(self) -> str:
        return "long long" if self.needs_64_bits else "int"

    def fields(self, question: Question) -> dict[str, str]:
        v = parameter("cards")
        trap = f"{v}[0] = 1;\n{v}[1] = 1;\n{v}[2] = 3;\n{v}[3] = 2;\nreturn 4;"
        own = {"number": self.number, "min": "min", "max": "max", "trap": trap}
        return super().fields(question) | own | dict.fromkeys(("count", "make", "give"), "")

    def signature(self, question: Question) -> str:
        number, size, v = self.number, self.fields(question)["size"], parameter("cards")
        types = {"cards": f"const {number} {v}[]", "table": f"{number} tv[{size}][{size}]"}
        parameters = [
            "int n",
            *(types.get(name, f"int {name}") for name in self._arguments(question)),
        ]
        if not question.kind.takes_row:
            return f"int {question.function}({number} {v}[])"
        result = {"table": "void", "choice": "char"}.get(question.answer, number)
        return f"{result} {question.function}({', '.join(parameters)})"

    def note(self, question: Question) -> str:
        notes = {
            "table": _("Write it in the array tv that is given; n is the number of cards."),
            "counterexample": _(
                "Write it in the array given, which has room for 1,000 cards, "
                "and return its length."
            ),
        }
        return notes.get(question.answer, _("n is the number of cards."))

    def unwritten(self, question: Question) -> str:
        result = {"table": "", "choice": "return '?';"}.get(question.answer, "return 0;")
        return "/* " + _("To do.") + f" */\n{result}"

    def source(self, *, is_solved: bool) -> str:
        number, (right, wrong, _undone) = self.number, self.messages("%s", "%s", "%s")
        calls = (self._example(q, each) for q in self.lab.questions for each in self.examples(q))
        checks = indent("\n".join(calls), "    ")
        return f"""{_comment(_(TITLE), _(RULES), _(HOW))}

#include <stdio.h>
#include <string.h>

{number} min({number} a, {number} b) {{ return a < b ? a : b; }}
{number} max({number} a, {number} b) {{ return a > b ? a : b; }}

{self.functions(is_solved)}

{_comment(_(EXAMPLES))}
#define EXAMPLE(call, format, got, expected) {{ \\
    char text[32]; \\
    snprintf(text, sizeof text, format, got); \\
    if (strcmp(text, expected) == 0) printf("{right}\\n", call, text); \\
    else printf("{wrong}\\n", call, text, expected); }}

int main(void) {{
{checks}
    return 0;
}}
"""

    def _arguments(self, question: Question) -> tuple[str, ...]:
        return question.arguments + ("table",) * (question.answer == "table")

    def _example(self, question: Question, example: Example) -> str:
        values, size = example.values, example.values["n"] + question.base
        data = f"{self.number} v[] = {_braced(values['cards'])}"
        if "table" in self._arguments(question):
            data += f", tv[{size}][{size}] = {_braced(values.get('table', [[0]]))}"
        names = (
            {"cards": "v", "table": "tv"}.get(a) or values[a] for a in self._arguments(question)
        )
        got, before = f"{question.function}({', '.join(map(str, (values['n'], *names)))})", ""
        if example.cell:
            got, before = "tv[{}][{}]".format(*example.cell), f"    {got};\n"
        form = "'%c'" if question.kind.is_word else "%lld" if self.needs_64_bits else "%d"
        check = f'EXAMPLE("{example.label}", "{form}", {got}, "{self.expected(example)}");'
        return f"{{\n    {data};\n{before}    {check}\n}}"


class InJava(_WithBraces):
    suffix, command = ".java", "java {file}"

    @property
    def number(self) -> str:
        return "long" if self.needs_64_bits else "int"

    def name_of(self, question: Question) -> str:
        return re.sub(r"(?<=[^_])_([a-z])", lambda found: found[1].upper(), question.function)

    def fields(self, question: Question) -> dict[str, str]:
        fields, number = super().fields(question), self.number
        return fields | {
            "number": number,
            "min": "Math.min",
            "max": "Math.max",
            "give": "return tv;",
            "count": f"int n = {fields['v']}.length;",
            "make": f"{number}[][] tv = new {number}[{fields['size']}][{fields['size']}];",
            "trap": f"return new {number}[] {{1, 1, 3, 2}};",
        }

    def signature(self, question: Question) -> str:
        number = self.number
        types = {"cards": f"{number}[]", "table": f"{number}[][]", "counterexample": f"{number}[]"}
        parameters = (f"{types.get(name, 'int')} {parameter(name)}" for name in question.arguments)
        result = (types | {"choice": "char"}).get(question.answer, number)
        return f"static {result} {self.name_of(question)}({', '.join(parameters)})"

    def unwritten(self, question: Question) -> str:
        return "throw new UnsupportedOperationException();"

    def source(self, *, is_solved: bool) -> str:
        right, wrong, undone = self.messages("%1$s", "%2$s", "%3$s")
        calls = (self._example(q, each) for q in self.lab.questions for each in self.examples(q))
        checks = indent("\n".join(calls), " " * 8)
        return f"""{_comment(_(TITLE), _(RULES), _(HOW))}

import java.util.function.Supplier;

class Lab {{
{indent(self.functions(is_solved), "    ")}

{indent(_comment(_(EXAMPLES)), "    ")}
    static void example(String call, Supplier<Object> function, Object expected) {{
        Object got;
        try {{
            got = function.get();
        }} catch (UnsupportedOperationException error) {{
            System.out.printf("{undone}%n", call);
            return;
        }} catch (RuntimeException error) {{
            got = error;
        }}
        if (got.toString().equals(expected.toString())) System.out.printf("{right}%n", call, got);
        else System.out.printf("{wrong}%n", call, got, expected);
    }}

    public static void main(String[] args) {{
{checks}
    }}
}}
"""

    def _example(self, question: Question, example: Example) -> str:
        arrays = {"cards": f"new {self.number}[] ", "table": f"new {self.number}[][] "}
        arguments = (
            arrays.get(name, "") + _braced(example.values[name]) for name in question.arguments
        )
        got = f"{self.name_of(question)}({', '.join(arguments)})"
        got += "[{}][{}]".format(*example.cell) if example.cell else ""
        return f'example("{example.label}", () -> {got}, {self.expected(example)});'


def _braced(value: Any) -> str:
    return str(value) if isinstance(value, int) else "{" + ", ".join(map(_braced, value)) + "}"


def _comment(*texts: str) -> str:
    """Neither language may find the comment's end, or an escape, in a question's name."""
    lines = paragraphs(*texts).replace("*/", "* /").replace("\\", "\\ ").split("\n")
    return "/* " + "\n".join([lines[0], *(f" * {line}".rstrip() for line in lines[1:])]) + " */"
