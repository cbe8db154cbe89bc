"""Students' programs, kept as text in tests/samples because many are faulty on purpose.

A sample starts with `=== name | arguments of check | verdict answer mistake`. `--- file` starts a
further file, and a line `<name>` stands for that part of programs/parts.txt.
"""

import csv
import json
import re
import shlex
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "samples/programs"
SHAPES = FOLDER.with_name("shapes")
COMPILERS = {
    ".c": "gcc",
    ".cpp": "g++",
    ".ml": "ocamlopt",
    ".java": "javac",
    ".js": "node",
    ".go": "go",
    ".rs": "rustc",
}


class Sample(NamedTuple):
    name: str
    arguments: list[str]
    verdict: str
    mistake: str | None
    files: dict[str, str]
    answer: str | None = None
    # Its report must have them.
    words: str = ""


def sections(text, marker):
    _before, *pieces = re.split(rf"^{marker} (.*)\n", text, flags=re.MULTILINE)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


PARTS = sections((FOLDER / "parts.txt").read_text("utf-8"), "===")


def source(text):
    return re.sub(r"^<([\w-]+)>\n", lambda part: PARTS[part[1]], text, flags=re.MULTILINE)


def samples(pattern="*.txt"):
    for path in sorted(set(FOLDER.glob(pattern)) - {FOLDER / "parts.txt"}):
        for heading, text in sections(path.read_text("utf-8"), "===").items():
            name, arguments, expected = map(str.strip, heading.split("|"))
            arguments = shlex.split(arguments)
            files = sections(f"--- {arguments[0].partition(':')[0]}\n{source(text)}", "---")
            verdict, answer, mistake = [*expected.split(), None, None][:3]
            yield Sample(name, arguments, verdict, mistake, files, answer)


def shapes():
    """Whole files, kept in shapes/ with their verdict, their mistake and words of their report."""
    table = (SHAPES / "truth.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(table, delimiter="\t"):
        name, flags = row["file"], [f"--{f}" for f in row["domain"].split(",") if f != "any"]
        files = {name: (SHAPES / f"{name}.txt").read_bytes()}
        arguments, mistake = [name, "--timeout", "60", *flags], row["mistake"] or None
        yield Sample(name, arguments, row["verdict"], mistake, files, words=row["words"])


def require_tools(require, sample):
    if compiler := COMPILERS.get(Path(sample.arguments[0].partition(":")[0]).suffix):
        require(compiler)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source(content).encode() if isinstance(content, str) else content)


def record_of(result):
    assert result.err == ""
    record = json.loads(result.out)
    assert result.status == (record["verdict"] != "correct")
    return record
