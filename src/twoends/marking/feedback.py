"""A report in the reader's words, for the terminal and for a feedback file alike."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from twoends.errors import excerpt
from twoends.i18n import N_, _
from twoends.marking.causes import fault_lines, quoted
from twoends.marking.diagnosis.naming import EXPLANATIONS
from twoends.marking.families import LONG_CARDS, MOST_TABLE_CARDS, Limits, is_long
from twoends.marking.kinds.kind import Status
from twoends.marking.kinds.printed import last_line
from twoends.marking.lab import Lab, points_text
from twoends.marking.outcome import Cause, Entry
from twoends.marking.question import Question
from twoends.marking.report import Counterexample, Report
from twoends.marking.settings import Settings
from twoends.play.wording import card_count, row_text

RULE = "──"
VERDICT_NAMES = {
    "correct": N_("Correct"),
    "slow": N_("Slow"),
    "wrong": N_("Wrong"),
    "crash": N_("Crash"),
    "build-error": N_("Build error"),
    "unreadable": N_("Unreadable"),
}


def report_lines(report: Report, settings: Settings) -> Iterator[str]:
    """A line that starts with a space, or is part of a table, must not be wrapped."""
    yield _("{verdict}: {summary}").format(
        verdict=_(VERDICT_NAMES[report.verdict]), summary=_summary(report)
    )
    if report.problem:
        yield report.problem.translated()
    if fault := report.fault:
        if fault.words:
            yield from quoted(fault.words)
        elif not report.problem:
            yield from fault_lines(fault, settings)
    if report.verdict == "build-error" and not report.problem:
        yield _("The file must build as it is saved: mend the first error, and check it again.")
    if (
        report.verdict in ("wrong", "crash")
        and report.counterexample
        and is_long(report.counterexample.cards)
    ):
        yield _("It is right on short rows: look for an array of fixed size.")
    if report.passes_with:
        flags = " ".join(report.passes_with)
        yield _("It fails only outside a usual domain, and passes with {flags}.").format(
            flags=flags
        )
    if report.mistake:
        explanation = _(EXPLANATIONS[report.mistake])
        yield ""
        yield _("Mistake: {name}. {why}").format(name=report.mistake, why=explanation)
    if report.right_kind and report.kind:
        yield ""
        yield _("It is right for another question: {given} ({meaning}), not {asked}.").format(
            given=report.right_kind.name,
            meaning=report.right_kind.description(),
            asked=report.kind.name
            if report.kind.name != report.right_kind.name
            else report.kind.view,
        )
    if report.counterexample:
        yield ""
        yield from _counterexample_lines(report, report.counterexample, settings)
    for warning in report.warnings:
        yield ""
        yield _("Warning: {text}").format(text=warning.translated())
    if report.question:
        yield ""
        yield from _scope_lines(report, report.question, settings)


def lab_lines(lab: Lab, reports: Sequence[Report], settings: Settings) -> Iterator[str]:
    """The mark, a line for each question, then the report of each that needs one."""
    yield _("Mark: {mark}").format(mark=out_of(lab.mark(reports), lab.out_of))
    yield ""
    marked = list(zip(lab.questions, lab.points(reports), reports, strict=True))
    rows = [
        (excerpt(question.name), question.function, out_of(points, question.points), label(report))
        for question, points, report in marked
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    for question, _points, report in marked:
        if report.verdict != "correct" or report.warnings:
            yield ""
            yield f"{RULE} {excerpt(question.name)} {RULE}"
            yield from report_lines(report, settings.declaring(question))
    yield ""
    yield limits_text(settings.limits)


def out_of(points: Decimal, most: Decimal) -> str:
    return f"{points_text(points)} / {points_text(most)}"


def label(report: Report) -> str:
    fault = report.counterexample and report.counterexample.outcome.fault
    if fault and fault.name in ("NotImplementedError", "UnsupportedOperationException"):
        return _("Not written")
    return _(VERDICT_NAMES[report.verdict]) + (f", {report.mistake}" if report.mistake else "")


def _summary(report: Report) -> str:
    counts = {"failed": report.rows_failed, "tried": report.rows_tried}
    if report.question and not report.question.kind.takes_row:
        is_right = report.verdict == "correct"
        return _("greedy fails on its row.") if is_right else _("it gives no counterexample.")
    if report.verdict == "correct":
        return _("the answer is right on all {tried} rows.").format(**counts)
    if report.verdict == "slow":
        return _("the answers are right, but the program does too much work.")
    if report.verdict == "build-error":
        return _("{file} could not be built.").format(file=report.entry.file or "--build")
    if not report.rows_tried:
        return _("the submission could not be checked.")
    if report.rows_tried == 1:
        return _("it fails on the first row.")
    return _("it fails on {failed} of the {tried} rows tried.").format(**counts)


def _counterexample_lines(
    report: Report, example: Counterexample, settings: Settings
) -> Iterator[str]:
    cards, judgement, outcome = example
    is_huge = len(cards) > MOST_TABLE_CARDS
    shown = (
        card_count(len(cards)) if report.verdict == "slow" or is_huge else f"[{row_text(cards)}]"
    )
    if cards:
        yield _("Row: {cards}").format(cards=shown)
    if judgement.cell and report.kind:
        yield report.kind.place(cards, judgement.cell)
    if outcome.fault:
        yield from fault_lines(outcome.fault, settings)
        is_exponential = report.verdict == "slow" and len(cards) <= LONG_CARDS
        if is_exponential and outcome.fault.cause is not Cause.TOTAL_TIME:
            yield _(
                "This happens when the same configuration (i, j) is solved again and again: "
                "keep each result in a table."
            )
    elif judgement.status is Status.UNREADABLE:
        yield from _unreadable_lines(example, report.entry)
    elif report.kind:
        yield from report.kind.explain(*example)
        if judgement.line:
            yield _("It printed:")
            yield from quoted(judgement.line)
    ran_out = outcome.fault and outcome.fault.cause is Cause.END_OF_INPUT
    is_counted = report.question and report.question.layout == "counted"
    if not report.entry.function and is_counted and (outcome.misread_input or ran_out):
        yield _(
            "The input has two lines: the number of cards, then the cards, with spaces between."
        )
    if judgement.status is Status.WRONG and report.kind and not is_huge:
        yield ""
        yield from report.kind.proof(*example)


def _unreadable_lines(example: Counterexample, entry: Entry) -> Iterator[str]:
    printed = example.outcome.printed
    if printed is None:
        yield _("No answer can be read from what it returned:")
        yield from quoted(example.judgement.line or example.outcome.shown)
    elif line := last_line(printed):
        yield _("No answer can be read from what it printed, which ends with:")
        yield from quoted(line)
    elif entry.function:
        yield _("It neither returned nor printed anything.")
    else:
        yield _("It printed nothing. It must read n and the cards, and print the answer.")


def _scope_lines(report: Report, question: Question, settings: Settings) -> Iterator[str]:
    program = question.call_text() if settings.is_live else _entry_text(report.entry, question)
    yield _("Checked: {program}.").format(program=program)
    yield from (remark.translated() for remark in report.remarks)
    if settings.question:
        return
    if kind := report.kind:
        if settings.answer:
            template = _("Answer: {kind}, {meaning}.")
        elif settings.is_live:
            template = _("Answer detected: {kind}, {meaning}. Use answer= to ask for another.")
        else:
            template = _("Answer detected: {kind}, {meaning}. Use --answer to ask for another.")
        yield template.format(kind=kind.name, meaning=kind.description())
    if question.kind.takes_row:
        yield limits_text(settings.limits)
    if kind and not settings.is_live:
        yield _("The question, as lines of a lab.toml:")
        yield from (f"    {line}" for line in question.toml_lines())


def _entry_text(entry: Entry, question: Question) -> str:
    if not entry.function:
        return _("what {file} prints").format(file=entry.file or "--run")
    template = _("what {call} prints, in {file}") if entry.prints else _("{call}, in {file}")
    return template.format(call=question.call_text(), file=entry.file)


def limits_text(limits: Limits) -> str:
    if limits.even:
        lengths = _("an even number of cards up to {most}, and one row of {long}")
    else:
        lengths = _("1 to {most} cards, and rows of {odd} and {long}")
    if limits.odd_total:
        lengths += _(", with an odd total")
    return _("Rows: {lengths}; values from {least} to {top}.").format(
        lengths=lengths.format(
            most=limits.most_cards, odd=limits.long_cards - 1, long=limits.long_cards
        ),
        least=limits.least_value,
        top=limits.most_value,
    )
