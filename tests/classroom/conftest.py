import pytest

from tests.helpers.in_memory import module_of


@pytest.fixture
def ran(monkeypatch):
    """Programs are then marked in this process. This lists the first line of each that was run."""
    first_lines, known = [], {}

    def mark_all(jobs, loaders, conditions):
        for load in loaders:
            work = load()
            first_line, _break, code = work.files[work.programs[0]].decode().partition("\n")
            first_lines.append(first_line.removeprefix("# "))
            if (key := (code, repr(jobs))) not in known:
                known[key] = [job(module_of(code)) for job in jobs]
            yield work, known[key]

    monkeypatch.setattr("twoends.cli.marking_options.mark_all", mark_all)
    monkeypatch.setattr("twoends.cli.marking_options.best_isolation", lambda *_, **__: None)
    return first_lines
