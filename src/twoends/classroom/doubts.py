"""Reasons to think that a fair teacher might give other points than we did.

Each function below looks for one, and words it. A plainly right or plainly wrong answer has none.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from twoends.classroom.spreadsheets import printable_name
from twoends.decoding import decoded
from twoends.errors import excerpt
from twoends.i18n import _
from twoends.marking.fault import Cause
from twoends.marking.feedback.on_lab import out_of
from twoends.marking.feedback.on_question import other_answer_text
from twoends.marking.finding import Finding
from twoends.marking.lab import Lab, rounded
from twoends.marking.question import Question
from twoends.marking.score import WHOLE_MARK, Ruling
from twoends.programs.submission import Submission

_MOST_TWINS_NAMED = 5


class Doubt(NamedTuple):
    """`question` is a name, or `WHOLE_MARK`."""

    question: str
    why: str


class _Case(NamedTuple):
    lab: Lab
    question: Question
    finding: Finding
    work: Submission


def _under_a_near_name(case: _Case) -> str | None:
    near, most = case.finding.near, case.question.points
    if not near or not (share := case.lab.credit.share(near)):
        return None
    return _("The function {near}, in place of {name}, would earn {points}.").format(
        near=near.entry.function,
        name=case.question.function,
        points=out_of(rounded(most * share), most),
    )


def _where_it_is_not_run(case: _Case) -> str | None:
    if not (case.finding.is_missing or case.finding.is_unwritten) or not case.question.function:
        return None
    work, name = case.work, case.question.function
    for file, text in work.text_cells.items():
        if _defines(name, text):
            return _("The function is in a text cell of {file}, which is not run.").format(
                file=file
            )
    for file, content in work.files.items():
        is_other_text = file not in work.programs and b"\0\0\0\0" not in content
        if is_other_text and _defines(name, decoded(content).text):
            return _("The function is in {file}, which is not run, because of its name.").format(
                file=file
            )
    return None


def _in_another_form(case: _Case) -> str | None:
    finding = case.finding
    if finding.is_unwritten or not finding.failure:
        return None
    if finding.failure.gave_nothing:
        return _("The function is written, but gives nothing back.")
    if finding.has_leftover_stub:
        return _("The function is written, but still ends with the starter's line.")
    if finding.verdict == "unreadable":
        given = finding.failure.judgement.line or finding.failure.response.shown or "…"
        return _("The answer is not in the form asked: {answer}").format(answer=excerpt(given, 60))
    return None


def _with_other_parameters(case: _Case) -> str | None:
    fault = case.finding.any_fault
    # The error has no place in the student's code if the call itself was refused.
    is_refused = fault and fault.words.startswith("TypeError") and " argument" in fault.words
    if not is_refused and not (fault and fault.words == case.finding.entry.function != ""):
        return None
    return _("The function does not take the arguments of {call}.").format(
        call=case.question.call_text()
    )


def _in_another_view(case: _Case) -> str | None:
    asked, given = case.finding.kind, case.finding.right_kind
    if not asked or asked.name != "table":
        return None
    if case.finding.mistake == "wrong-quantity":
        return _("The table is right, but has margins in place of totals, or the reverse.")
    return other_answer_text(given, asked) if given and given.name == asked.name else None


def _uses_twoends(case: _Case) -> str | None:
    fault = case.finding.any_fault
    if not fault or fault.cause is not Cause.USES_TWOENDS:
        return None
    return _("The function uses twoends or its checker, and so earns nothing.")


def _could_not_be_checked(case: _Case) -> str | None:
    """A file was damaged or too large, or we failed ourselves."""
    problem = case.finding.problem
    is_ours = case.finding.verdict == "crash" or str(problem) == str(case.work.problem)
    return problem.translated() if problem and is_ours else None


def _right_with_a_warning(case: _Case) -> str | None:
    if not case.finding.is_correct or not case.finding.warnings:
        return None
    return _("Full marks, with a warning: {text}").format(
        text=" ".join(each.translated() for each in case.finding.warnings)
    )


_SIGNS: tuple[Callable[[_Case], str | None], ...] = (
    _under_a_near_name,
    _where_it_is_not_run,
    _in_another_form,
    _with_other_parameters,
    _in_another_view,
    _uses_twoends,
    _could_not_be_checked,
    _right_with_a_warning,
)


def doubts_on_questions(lab: Lab, findings: Sequence[Finding], work: Submission) -> Iterator[Doubt]:
    for question, finding in zip(lab.questions, findings, strict=True):
        case = _Case(lab, question, finding, work)
        yield from (Doubt(question.name, why) for sign in _SIGNS if (why := sign(case)))


def doubt_on_a_draft() -> Doubt:
    return Doubt(WHOLE_MARK, _("In Moodle, this work is a draft that was never submitted."))


def likeness_of(findings: Sequence[Finding], work: Submission) -> str | None:
    """A digest that two hand-ins share if they differ only in spacing. A starter has none."""
    if all(each.is_missing or each.is_unwritten for each in findings):
        return None
    texts = sorted("".join(decoded(work.files[name]).text.split()) for name in work.programs)
    return hashlib.sha256(ascii(texts).encode()).hexdigest()


def doubts_on_twins(
    names: Sequence[str], likenesses: Sequence[str | None]
) -> Iterator[tuple[int, Doubt]]:
    """Each with the student's index in the class."""
    alike = defaultdict(list)
    for index, likeness in enumerate(likenesses):
        if likeness:
            alike[likeness].append(index)
    for indices in (each for each in alike.values() if len(each) > 1):
        for index in indices:
            others = [each for each in indices[: _MOST_TWINS_NAMED + 2] if each != index]
            shown = [printable_name(names[each]) for each in others[:_MOST_TWINS_NAMED]]
            shown += ["…"] * (len(others) > _MOST_TWINS_NAMED)
            why = _("But for spacing, this work is the same as that of {names}.")
            yield index, Doubt(WHOLE_MARK, why.format(names=", ".join(shown)))


def is_settled(doubt: Doubt, rulings: Mapping[str, Ruling]) -> bool:
    """The teacher has spoken on its question, or has set the whole mark."""
    return doubt.question in rulings or rulings.get(WHOLE_MARK, Ruling()).points is not None


def _defines(function: str, text: str) -> bool:
    """A line names it, and an indented one follows: a handout's signature has no body."""
    lines = re.sub(r'\\n(",\s*")?', "\n", text)  # A notebook that was renamed is still JSON.
    name = "_?".join(map(re.escape, function.rpartition(".")[2].split("_")))
    return bool(re.search(rf"(?i)[\w*\]] +{name} *[( ].{{0,200}}[:={{]\s*?\n[ \t]+\S", lines))
