"""Comments and markup count for nothing."""

from twoends.reading.grammar.rule import ANY_NUMBER, BLANK, LETTER, Rule

_LATEX = r"\\(?:(?:begin|end)(?:\{[a-z|*]*\})+|\\|left|right|hline|q?quad|(?=[\[\](){}]))"
# Between a digit and three more, such a space may mark thousands.
_LATEX_SPACE = r"(?:\\[,; ]|~)(?![0-9]{3}(?![0-9]))|(?<![0-9])(?:\\[,; ]|~)"
_QUOTED_ROW = rf"""(?P<mark>["'])(?! *{ANY_NUMBER} *(?P=mark))[^"'\n]*[0-9][^"'\n]*(?P=mark)"""

RULES = (
    Rule("4 2 # mine", signs="#/", becomes=BLANK,
         text=rf"(?<!\S)(?:#(?![^ \n])|//(?=.*{LETTER})).*|^#(?:\t|{LETTER}{{2}}(?!.*[/!?])).*"),
    Rule("np.int64(4)", r"\)", r"np\.u?int[0-9]+\(-?[0-9]+", signs=")", becomes=BLANK),
    Rule("np.int64(4)", r"np\.u?int[0-9]+\(", signs="(", becomes=BLANK),
    Rule("4, 2 and 8", "et|and", "[0-9], -?[0-9]+,? ", " -?[0-9]", signs="td", becomes=BLANK),
    Rule("sep=,\n4,2", r'\A"?sep=,"?[ ,;\t]*$', signs="=", name="cells sep=,", becomes=BLANK),
    Rule("sep=;\n4;2", r'\A"?sep=."?[ ,;\t]*$', signs="=", name="cells semicolons", becomes=BLANK),
    Rule("“4 2”", "[“”„«»]", signs="“”„«»", becomes={"": '"'}),
    Rule("```\n* 4\n* 2\n```", signs="`-*•>", becomes=BLANK,
         text=r"^ *(?! )(?:```[a-z+]*$|(?:[|:][|: ]*-|---)[|: \-]*$|[*•>](?= ))"),
    Rule("$4, 2$", signs="$`*", becomes=dict.fromkeys("$`*", " "),
         before="(?<![0-9$*])", text=r"(?P<mark>\$\$?|`|\*\*?(?! ))[^$`*]+(?P=mark)",
         after="(?![0-9])"),
    Rule(r"\[4,~2\]", f"{_LATEX}|{_LATEX_SPACE}", signs="\\~", becomes=BLANK),
    Rule("[|4; 2|]", signs="|", becomes=BLANK,
         text=r"(?<=\[)\||\|(?=\])|^ *\|(?=.*[^|\s])|(?<=[^|\s]) *\| *$"),
    Rule("4 & 2", "[&|]", signs="&|", becomes={"": ";"}),
    Rule('"4 2"', signs="\"'", unless="cells", becomes=dict.fromkeys("\"'", " "),
         before=f"(?:^|[=:]|{LETTER} ) *", text=_QUOTED_ROW, after=f"[ .]*$| {LETTER}"),
    Rule("4, 2.", r"\.", r"[0-9\])}] *", r"[ \t]*$", signs=".", becomes=BLANK),
)  # fmt: skip
