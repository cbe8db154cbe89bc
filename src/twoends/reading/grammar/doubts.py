"""What could still be read in two ways is refused. Any other separator parts cards."""

from twoends.i18n import N_
from twoends.reading.faults import EMPTY_CELL
from twoends.reading.grammar.rule import BLANK, TWO_READINGS, Rule, groups
from twoends.reading.numerals import FIXED_SPACES, SIGN, Comma

_OPENS, _CLOSES = r"(?:^|[,;\t⟦，；])[ \v]*", r"[ \v]*(?:$|[,;\t⟧，；])"
# In a list: two numbers and a tight comma, on a line where looser gaps part the rest.
_PAIR = f"{SIGN}?[0-9]+，[0-9]+"
_AFTER_LOOSER = r"[0-9][，；]? +|；|⟦ *(?=[^ ；⟧\v]*(?:；| +[^\s⟧]))"
_BEFORE_LOOSER = r"，? +\S| *[；⟧]"

RULES = (
    Rule("4;2;;", r'(?<![ \t,;])(?:[ \t,;]|" *")+$', signs='\t,;"', becomes=BLANK),
    Rule("4,,2", signs=',;\t，；"', refusal=EMPTY_CELL,
         before=rf'{_OPENS}|(?<!\S)(?=")', text=r'[,;\t，；]|" *"'),
    Rule("12,45,2;6", signs=",", when="semicolons",
         before=r"(?<![^\s;])", text=r"[^\s;]+,[^\s;]+",
         refusal=N_("{text} is not a number, for with semicolons a comma is a decimal mark: "
             "if it parts cards, put the row in brackets")),
    Rule("1 000", signs="0", refusal=TWO_READINGS,
         before=r"(?<![\w.'’])", text=groups(r" ,，\f", "{0,5}") + r"[ ,，\f]0[0-9]{2}",
         after="(?![0-9])"),
    Rule("20, 30 400, 50", signs=",，", refusal=TWO_READINGS,
         before=_OPENS, text=f"{groups(' ')}(?:\\.[0-9]+)?|{groups(FIXED_SPACES)},[0-9]+",
         after=_CLOSES),
    Rule("4,5 2,5", signs=",", refusal=TWO_READINGS,
         before=r"(?<![^\s;])", text=f"{groups(',')}|{SIGN}?[0-9]+,[0-9]+", after=r",?(?:\s|$)"),
    Rule("[4,0; 2,0]", signs="，", refusal=TWO_READINGS,
         before=_AFTER_LOOSER,
         text=f"{groups('，')}|{SIGN}?[0-9]+，0+|{_PAIR}(?=(?: *；| ) *{_PAIR}(?![0-9，]))",
         after=_BEFORE_LOOSER),
    Rule("[4,5; 2]", signs="，", name="pair",
         before=_AFTER_LOOSER, text=_PAIR, after=_BEFORE_LOOSER,
         notice=N_("line {line}: {text} is read as two cards")),
    Rule("1\xa0234 5", signs=FIXED_SPACES, card=Comma.UNKNOWN,
         before=rf"(?<![\w.'’])(?<!{SIGN})(?<![0-9][{FIXED_SPACES}])",
         text=groups(FIXED_SPACES) + r"(?:\.[0-9]+)?",
         after=f"(?![0-9]|[{FIXED_SPACES}]{SIGN}?[0-9])"),
    # NumPy prints whole floats so.
    Rule("[4. 2.]", r"\.", "[0-9]", r"[\s，；⟧]|$", signs=".", when="list", becomes=BLANK),
    Rule("4 (2) 8", signs="(",
         text=r"\(\s*[0-9][0-9.]*\s*\)",
         refusal=N_("{text} could be an accountant's negative number: "
             "drop the brackets, and write a minus sign if it is")),
    Rule("[]", r"[\[({]\s*[\])}]", signs="[({", refusal=N_("the row {text} has no cards")),
    Rule("[4, 2)", signs="[](){}",
         before=r"(?<![\x00-\x08\x0e-\x1f])", text=r"[\[\](){}]",
         refusal=N_("{text} is not one of a pair of brackets around numbers")),
    Rule('4 "2', '"[^"\n]*$', r"(?<![^\s,;])", signs='"', refusal=N_("{text} is never closed")),
    Rule("4, 2", "[,;⟦⟧，；]+", signs=",;⟦⟧，；", becomes=BLANK),
)  # fmt: skip
