"""Variants as a Moodle XML question bank of cloze ("embedded answers") questions."""

import html
from collections.abc import Iterable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from markdown_it import MarkdownIt

from twoends.game import Side
from twoends.i18n import _
from twoends.lesson.documents import markdown
from twoends.lesson.sheets import Exam
from twoends.lesson.tables import TableWriter
from twoends.lesson.variants import Variant
from twoends.play.wording import side_name
from twoends.solver.table_grid import spoken_line

# Moodle's importer takes the backslash off `\}` and `\#` alone. It also decodes entities, so these
# carry the other characters that its manual reserves.
_CLOZE_ESCAPES = str.maketrans(
    {"}": r"\}", "#": r"\#"} | {char: f"&#{ord(char)};" for char in '~/"\\'}
)


def question_bank(exam: Exam) -> str:
    quiz = Element("quiz")
    # A slash would open another category, unless it is doubled.
    category = f"{exam.title} ({exam.origin})".replace("/", "//")
    _add_text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{category}")
    for variant in exam.variants:
        question = SubElement(quiz, "question", type="cloze")
        _add_text(question, "name", variant.name)
        _add_text(question, "questiontext", _question(variant), format="html")
        _add_text(question, "generalfeedback", _solution(variant), format="html")
    ElementTree.indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(quiz, "unicode")}\n'


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def cloze_text(text: str) -> str:
    return html.escape(text, quote=False).translate(_CLOZE_ESCAPES)


def _field(points: int, kind: str, answers: Iterable[tuple[bool, str, str]]) -> str:
    """A gap to fill, from each answer's rightness, text and feedback."""
    alternatives = (
        f"{'=' if right else '%0%'}{cloze_text(answer)}#{cloze_text(feedback)}"
        for right, answer, feedback in answers
    )
    return f"{{{points}:{kind}:{'~'.join(alternatives)}}}"


def _question(variant: Variant) -> str:
    best = variant.solution
    totals = [(True, f"{best.first}:0", _("Correct."))]
    or_else = " " + _("Another possible cause:") + " "
    for total, causes in variant.wrong_totals.items():
        explanations = dict.fromkeys(cause.explanation for cause in causes)
        totals.append((False, f"{total}:0", or_else.join(explanations)))
    worth = {Side.LEFT: best.left, Side.RIGHT: best.right}
    openings = (
        (side in best.best, side_name(side), _("It guarantees {total}.").format(total=worth[side]))
        for side in Side
    )
    asked = {
        _("What total can player 1 guarantee?"): _field(3, "NUMERICAL", totals),
        _("From which end should player 1 take first?"): _field(1, "MULTICHOICE", openings),
    }
    rules = markdown("rules", TableWriter(), variant=variant)
    return _html(rules) + "".join(
        f"<p>{html.escape(text)} {gap}</p>" for text, gap in asked.items()
    )


def _solution(variant: Variant) -> str:
    legend = _("The table TV, with the perfect game {line} in bold:").format(
        line=spoken_line(variant.game.line)
    )
    return _html(f"{legend}\n\n{TableWriter().filled(variant.table)}")


def _html(text: str) -> str:
    """Moodle's themes leave a bare table without rules or padding."""
    return str(MarkdownIt("commonmark", {"html": False}).enable("table").render(text)).replace(
        "<table>", '<table border="1" cellpadding="6">'
    )
