"""The kit's files, and its handout."""

from collections.abc import Iterator

from twoends.game import EXAMPLE_ROW
from twoends.i18n import _
from twoends.lesson.correction import correction
from twoends.lesson.documents import html_page
from twoends.lesson.kit.dialect import HOW, RULES, TITLE, Dialect
from twoends.lesson.kit.in_c_and_java import InC, InJava
from twoends.lesson.kit.in_ocaml import InOCaml
from twoends.lesson.kit.in_python import Notebook, Script
from twoends.lesson.kit.statements import heading, markdown
from twoends.lesson.tables import TableWriter
from twoends.marking.feedback import limits_text
from twoends.marking.lab import NEARLY, points_text

DIALECTS: dict[str, type[Dialect]] = {
    "python": Script,
    "notebook": Notebook,
    "c": InC,
    "java": InJava,
    "ocaml": InOCaml,
}


def kit_files(dialect: Dialect) -> dict[str, str]:
    """By their path in the kit's folder, without the two copies of lab.toml."""
    starter, handout = _("lab") + dialect.suffix, _("handout") + ".html"
    return {
        f"student/{handout}": html_page("\n\n".join(_handout(dialect, starter)), "handout"),
        f"student/{starter}": dialect.source(is_solved=False),
        f"teacher/solution{dialect.suffix}": dialect.source(is_solved=True),
        "teacher/correction.html": html_page(correction(EXAMPLE_ROW, TableWriter()), "correction"),
    }


def _handout(dialect: Dialect, starter: str) -> Iterator[str]:
    lab = dialect.lab
    yield from (f"# {_(TITLE)}", _(RULES))
    yield _("Complete and hand in `{file}`.").format(file=starter) + f" {_(HOW)}"
    if dialect.command:
        yield f"```\n{dialect.command.format(file=starter)}\n```"
    for question in lab.questions:
        yield f"## {markdown(heading(question))}"
        yield f"```\n{dialect.signature(question)}\n```"
        yield from map(markdown, dialect.statement(question))
    yield "## " + _("How it is marked")
    yield _(
        "The lab is out of {points}. Each function is marked by itself, on many rows, and earns "
        "its points if it is right on all of them."
    ).format(points=points_text(lab.out_of))
    yield limits_text(lab.limits)
    if lab.slow:
        yield _("A function that is right but exponential earns {share}% of its points.").format(
            share=points_text(100 * lab.slow)
        )
    if lab.nearly:
        yield _("One whose only mistake is among {names} earns {share}%.").format(
            names=", ".join(f"`{name}`" for name in NEARLY), share=points_text(100 * lab.nearly)
        )
    yield _("If twoends is installed, this gives your mark, and explains each mistake:")
    yield f"```\ntwoends check {starter} --lab lab.toml\n```"
