"""Use each command of an installed twoends once, with its output redirected."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from twoends.cli.program import COMMANDS

TWOENDS = shutil.which("twoends", path=Path(sys.executable).parent)
ON_WINDOWS = sys.platform == "win32"
ROW = "4 2 8 12 45 2 6 9 0 6"
passed, used = [], set()


def record(name, is_right, details=""):
    passed.append(is_right)
    print("ok    " if is_right else "FAILED", ascii(name), flush=True)
    if not is_right:
        print(ascii(details[-1500:]), flush=True)


def expect(command, *texts, status=0, typed="", file=None):
    """Each of `texts` must be in `file`, or else in what is printed."""
    used.add(command.split()[0])
    done = subprocess.run(
        [TWOENDS, *command.split()], input=typed.encode(), capture_output=True, timeout=600
    )
    printed = done.stdout + done.stderr
    data = Path(file).read_bytes() if file and Path(file).exists() else printed
    is_right = done.returncode == status and all(text.encode() in data for text in texts)
    record(command, is_right, f"{done.returncode}: {(printed + data).decode(errors='replace')}")


def solving():
    Path("rangée.txt").write_text(ROW, "utf-16")
    Path("long.txt").write_text("1 2 " * 5_000_000)
    expect(f"solve {ROW}", "65–29")
    expect("solve -f rangée.txt --lang fr", "Ouvrir à droite")
    expect("solve -f long.txt --only both", "10000000 5000000")
    expect("solve --only first", "65", typed=ROW)
    expect("solve --ring 2 9 1 4 3", "13–6")
    Path("rising.txt").write_text(" ".join(map(str, range(100_000))))
    expect("solve --ring -f rising.txt --only margin", "50000")
    expect("solve -f long.txt --at 1 4 --at 2 9999999 --only first", "9999998")
    expect("table 1 1 3 2", "─┼─", "LLLL")
    expect("review 1 1 3 2 --line RR", "Points lost: 1 by player 1")
    expect(f"duel {ROW} --player1 greedy --player2 best-response --only first", "31")
    expect("play 1 2", "You take 2 on the right", typed="r\r\n")


def writing():
    expect("explain", "−", "≥")
    expect("explain --lang fr -o corrigé.html", "programmation dynamique", file="corrigé.html")
    expect("page", "</html>", file="twoends-page/game.html")
    expect("page -o -", "</html>")
    expect("page -f rangée.txt -o game.html", "</html>", file="game.html")
    Path("exam-key.html").write_text("mine")
    expect("sheet --seed 1 -o exam.html", "mine", file="exam-key.backup-1.html")
    expect("sheet --lang fr -o épreuve.pdf", "%PDF", file="épreuve-key.pdf")
    expect("testdata --answer first -o judge", "answers are in judge")


def windows_paths():
    expect("page -f rangée.txt -o RANGÉE.TXT", "input", status=2)
    expect("page -o new\\", "folder", status=2)
    expect("page -o what?.html", "cannot write", status=2)
    expect("page -o NUL")
    Path("game.html").chmod(0o444)
    expect("page -o game.html", "read-only", status=2)


def marking():
    expect("lab -o lab", "out of 20")
    Path("class").mkdir()
    Path("class/Zoë.py").write_text("def total(cards):\n    return sum(cards)\n")
    Path("script.py").write_text("input()\nprint(sum(map(int, input().split())))\n")
    Path("endless.py").write_text("def total(cards):\n    while True:\n        pass\n")
    shutil.copy("lab/teacher/solution.py", "class/Łucja.py")
    expect(f"check class{os.sep}Zoë.py:total --answer first --json", '"verdict": "wrong"', status=1)
    expect("check script.py --answer first --json", '"verdict": "wrong"', status=1)
    expect("check endless.py --answer first --timeout 10", "still running after 2 s", status=1)
    expect("grade class --answer first -o totals.csv", "Isolated by")
    expect("grade class --lab lab/lab.toml -o marks.csv", 'Łucja",20', 'Zoë",0', file="marks.csv")


def reading_other_languages():
    """Each has a parser of its own, which is a dependency."""
    programs = {
        "total.c": ("gcc", "int total(int *cards, int n) { return cards[0]; }"),
        "total.cpp": ("g++", "int total(vector<int> cards) { return cards[0]; }"),
        "Total.java": ("javac", "class Total { int total(int[] cards) { return cards[0]; } }"),
        "total.ml": ("ocamlopt", "let total (cards : int array) = cards.(0)"),
        "total.js": ("node", "const total = (cards) => cards[0];"),
    }
    for name, (tool, text) in programs.items():
        if shutil.which(tool):
            Path(name).write_text(text)
            expect(
                f"check {name} --answer first --json --no-isolate", '"verdict": "wrong"', status=1
            )


def closing_the_pipe():
    for command in (f"table --format csv {'7 ' * 290}", "page -o -", "solve 1"):
        reading, writing = os.pipe()
        os.close(reading)
        done = subprocess.run([TWOENDS, *command.split()], stdout=writing, stderr=subprocess.PIPE)
        os.close(writing)
        is_quiet = (done.returncode, done.stderr) == (0, b"")
        record(f"{command[:18]}, into a closed pipe", is_quiet, repr(done.stderr))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(LANGUAGE="en", HOME=folder, USERPROFILE=folder)
        os.environ["BROWSER"] = "cmd /c echo %s" if ON_WINDOWS else "echo %s"
        for part in (solving, writing, marking, reading_other_languages, closing_the_pipe):
            part()
        if ON_WINDOWS:
            windows_paths()
    record("no command is left out", used == set(COMMANDS), str(set(COMMANDS) - used))
    print(f"{sum(passed)} passed, {passed.count(False)} failed")
    sys.exit(not all(passed))
