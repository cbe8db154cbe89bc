"""Trying a submission's candidates, and marking the question that fits best."""

from collections.abc import Iterator

from twoends.errors import TwoEndsError, excerpt
from twoends.i18n import N_, Message
from twoends.marking.families import short_and_long
from twoends.marking.guessing.candidates import Candidate, Role, calls_for
from twoends.marking.guessing.chooser import Choice, choose
from twoends.marking.outcome import Entry
from twoends.marking.report import Report
from twoends.marking.settings import require_varying
from twoends.marking.verdict import mark
from twoends.marking.workspace import Workspace

_MOST_ENTRIES = 60
_SAMPLE_ROWS = 12
_DISAGREEMENT = N_(
    "{right} is right and {wrong} is not, and nothing shows which of them is the answer. "
    "Name the one to check, as FILE:FUNCTION or in a lab.toml."
)


def guess_and_mark(workspace: Workspace) -> Report:
    asked, limits = workspace.settings.answer, workspace.settings.limits
    entries = _entries(workspace)[:_MOST_ENTRIES]
    candidates = [each for entry in entries if (each := _best_call(workspace, entry))]
    lack = Message("No function receives the list of cards, and nothing reads the input.")
    if not candidates:
        return workspace.nothing_to_run(lack)
    choice = choose(candidates, short_and_long(limits)[1])
    chosen = choice.chosen
    if choice.rival and not choice.by_name:
        labels = {"right": chosen.entry.label, "wrong": choice.rival.entry.label}
        return Report("unreadable", problem=Message(_DISAGREEMENT, **labels))
    if workspace.errors and chosen.role < Role.NEAR:
        return workspace.nothing_to_run(lack)
    chosen.trial.run(short_and_long(limits)[0])
    if chosen.role is Role.RIGHT:
        require_varying(chosen.question.answer, limits)
    is_detected = asked or chosen.fit.readable >= 0.5 or chosen.fit.agreement
    report = mark(chosen.question, chosen.trial, limits)
    remarks = tuple(_remarks(workspace, choice, candidates))
    return report._replace(kind=report.kind if is_detected else None, remarks=remarks)


def _entries(workspace: Workspace) -> list[Entry]:
    entries = [entry for entry in workspace.entries if any(calls_for(entry))]
    if wanted := workspace.submission.function:
        entries = [each for each in entries if wanted in (each.function, *each.function.split("."))]
        if not entries and not workspace.errors:
            raise TwoEndsError(
                "{file} has no function {name} that receives the list of cards",
                file=workspace.submission.programs[0],
                name=excerpt(wanted),
            )
    # Of a function that takes bounds, the bounds that matter are those that its caller passes.
    callers = [each for each in entries if not each.prints and each.parameters < 3]
    called = frozenset[tuple[str, str]]().union(*(each.uses for each in callers))
    return [each for each in entries if each.parameters < 3 or each.key not in called]


def _best_call(workspace: Workspace, entry: Entry) -> Candidate | None:
    short = short_and_long(workspace.settings.limits)[0]
    tried = []
    for call in calls_for(entry):
        if trial := workspace.trial(entry, call):
            tried.append(candidate := Candidate(trial, call, workspace.settings.answer))
            trial.run(short[:: len(short) // _SAMPLE_ROWS])
            if candidate.role >= Role.NEAR or candidate.fit.method:
                trial.run(short)
            if candidate.role is Role.RIGHT:
                break
    return max(tried, key=lambda each: (each.role, each.fit.agreement), default=None)


def _remarks(workspace: Workspace, choice: Choice, tried: list[Candidate]) -> Iterator[Message]:
    if choice.rival:
        yield Message(
            "It disagrees with {rival}, and was chosen for its name alone.",
            rival=choice.rival.entry.label,
        )
    others = [each.entry.label for each in tried if each is not choice.chosen and each.fit.readable]
    if others:
        yield Message("Also found: {programs}.", programs=excerpt(", ".join(others), 300))
    if unbuilt := ", ".join(error.args[0] for error in workspace.errors):
        yield Message("Left out for a build error: {files}.", files=excerpt(unbuilt, 300))
