"""Any other language, through the user's --build and --run."""

import re
from collections.abc import Sequence

from twoends.marking.languages.language import Language
from twoends.marking.outcome import BuildError, Entry, Program
from twoends.marking.question import Question
from twoends.marking.running.commands import build, command
from twoends.marking.running.supervisor import Supervisor
from twoends.marking.settings import Templates

# The paths put in are absolute, so the ./ of ./{exe} goes too.
_FIELD = re.compile(r"(?:\.[/\\])?(\{file\}|\{exe\})")


class Templated(Language):
    def __init__(self, supervisor: Supervisor, templates: Templates) -> None:
        super().__init__(supervisor)
        self._templates = templates

    def program(self, entry: Entry, question: Question) -> Program:
        supervisor, file, (building, running) = self.supervisor, entry.file, self._templates
        values = {"{file}": str(supervisor.files / file), "{exe}": supervisor.new_executable()}

        def filled(words: Sequence[str]) -> list[str]:
            return [_FIELD.sub(lambda field: values[field[1]], word) for word in words]

        if building and (fault := build(supervisor, file, filled(building))):
            raise BuildError(file, fault)
        return command(supervisor, file, filled(running or ["{exe}"]))
