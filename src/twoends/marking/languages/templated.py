"""Any other language, through the user's --build and --run."""

import re
from collections.abc import Sequence

from twoends.marking.languages.language import Language
from twoends.marking.outcome import BuildError, Entry, Program
from twoends.marking.question import Question
from twoends.marking.running.commands import build, command

# The paths put in are absolute, so the ./ of ./{exe} goes too.
_FIELD = re.compile(r"(?:\.[/\\])?(\{file\}|\{exe\})")


class Templated(Language):
    def program(self, entry: Entry, question: Question) -> Program:
        supervisor, file, (building, running) = self.supervisor, entry.file, self.settings.templates
        values = {"{file}": str(supervisor.files / file), "{exe}": supervisor.new_executable()}

        def filled(words: Sequence[str]) -> list[str]:
            return [_FIELD.sub(lambda field: values[field[1]], word) for word in words]

        if building and (fault := build(supervisor, file, filled(building))):
            raise BuildError(file, fault)
        return command(supervisor, file, filled(running or ["{exe}"]))
