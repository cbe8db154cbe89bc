"""One row, written in each form that is accepted or refused."""

import codecs

import pytest

SAME_ROW = [
    *("4 -2 8", "4,-2,8", "4, -2, 8,", "4;-2;8;", "4 ; -2 ; 8;;;", "4\t-2\t8\t\t", "4,\t-2,\t8"),
    *("4\n-2\n8", "4\r\n-2\r\n8\r\n", "4\r-2\r8", "\n\n4\n\n-2\n \n8\n", "\t4 -2 8", "4;\n-2;\n8;"),
    *('"4","-2","8"', "'4' '-2' '8'", '" 4";"-2";8;""', '"4 -2 8" \r\n', '"[4;-2;8]"'),
    *("[4,-2,8]", "(4, -2, 8,)", "{4;-2;8}", "$[4;-2;8]$.", "[|4; -2; 8|];;", "[4. -2. 8.]"),
    *("[\n\t4,\n\t-2,  \n# last\n\t8\n]", "[4\n,-2\n,8]", "[4,-2;8]", "array([ 4, -2,  8])"),
    *("nums = [4,-2,8]", "Input: nums = [4,-2,8]", "int v[3] = {4, -2, 8};", "v = [\n4, -2, 8]"),
    *(
        "array([4, -2, 8], dtype=int32)",
        "+4 −2 +8",
        "4 –2 8",
        "4.0 -2.00 8e0",
        "0.4e1 -20E-1 0008",
        "4\xa0-2\xa08",
    ),
    *(
        "4,0;-2,0;8,00",
        "4,0\t-2,0\t8,0",
        "sep=;\n4,0\n-2,0\n8,0",
        "sep=,\r\n4,-2,8",
        "# 1 2\n4 -2 8",
    ),
]


@pytest.mark.parametrize("text", SAME_ROW)
def test_ordinary_forms_need_no_notice(read, text):
    notices = []
    assert read(text, notices=notices) == [[4, -2, 8]]
    assert notices == []


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("[12,45,2;6]", [12, 45, 2, 6]),
        ("[1,000]", [1, 0]),
        ("1,234", [1, 234]),
        ("1 100 200", [1, 100, 200]),
        ("1 234;5", [1234, 5]),
        ("5;-1 234 567,0", [5, -1234567]),
        ("1 234, 5", [1234, 5]),
        ("1 234\t5", [1234, 5]),
        ("1,234\t5", [1234, 5]),
        ('"1,234",5', [1234, 5]),
        ('"1,000.00",5', [1000, 5]),
        ("1.234,0;5", [1234, 5]),
        ("1'234 5", [1234, 5]),
        ("1\u202f234\n5\n6", [1234, 5, 6]),
        ("sep=;\n1 234\n5", [1234, 5]),
        ("1e9 1.5e3 0e999999999", [10**9, 1500, 0]),
        ("1e23 9007199254740993.0", [10**23, 2**53 + 1]),
        ("9" * 1000, [10**1000 - 1]),
        ("4" + " " * 9000 + "2", [4, 2]),
        ("# " + "1 " * 9000 + "\n2", [2]),
        ("0", [0]),
        ("Nancy 2015\nTrue values\n4 2", [4, 2]),
        ("100 200 300,", [100, 200, 300]),
        ("3\n100 200 300\t", [100, 200, 300]),
        ("Report for March 5, 2024 10:30\n4 2", [4, 2]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values_are_exact(read, text, cards):
    assert read(text) == [cards]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
    ],
)
def test_encodings(read, encode):
    notices = []
    assert read(encode("Élève\r\n4;–2;1\xa0234"), notices=notices) == [[4, -2, 1234]]
    assert notices == ['line 1 is skipped as a title: "Élève"']


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("block", [1, 7, 600])
def test_a_late_accent_is_read_wherever_the_stream_is_cut(read, monkeypatch, encoding, block):
    monkeypatch.setattr("twoends.reading.sources.BLOCK_BYTES", block)
    assert read(("1;" * 400 + "–2;" * 300 + "3").encode(encoding)) == [[1] * 400 + [-2] * 300 + [3]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_alone_is_an_empty_file(read, caplog, encoding):
    assert read("".encode(encoding)) == "the input holds no cards"
    assert caplog.text == ""


def test_titles_and_empty_rows_are_skipped_with_a_notice(read):
    notices = []
    assert read('Date: 2015\n;;\n"value";\n2\n""\n5\n7', notices=notices) == [[2, 5, 7]]
    assert [notice.split(" is ")[0] for notice in notices] == [f"line {n}" for n in (1, 2, 3, 5)]


def test_cards_after_a_label_get_a_notice(read):
    notices = []
    assert read("Cards: 4 -2 8", notices=notices) == [[4, -2, 8]]
    assert notices == ['line 1: the numbers after "Cards:" are cards']


def test_notices_do_not_flood(read):
    notices = []
    assert read("4\n" + ";\n" * 500 + "2", notices=notices) == [[4, 2]]
    assert len(notices) == 11


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("4 x 8", (1, 3), '"x" is not a number'),
        ("4\n2\nTotal", (3, 1), '"Total"'),
        ("NaN\n4\n2", (1, 1), '"NaN"'),
        ("NaN 1\n4\n2", (1, 1), '"NaN"'),
        ("nan nan\n4\n2", (1, 1), '"nan"'),
        ("NA -1\n4\n2", (1, 1), '"NA"'),
        ("#N/A\n4", (1, 1), '"#N/A"'),
        ("x 4 2 8\n1 2", (1, 1), '"x"'),
        ("Cards;4;2\n1;2", (1, 1), '"Cards"'),
        ("Cards 5, 2024, 7\n1", (1, 1), "if it is a title"),
        ("2\n980\xa0100", (2, 1), "the number 980100 and the cards 980 100"),
        ("[100\xa0200]", (1, 2), "two readings"),
        ("name,value\nx,4\ny,2", (3, 1), "use --column"),
        ("value;name\n4;x", (2, 3), "use --column"),
        ("hello", (1, 1), '"hello"'),
        ("4 1_0", (1, 3), '"1_0"'),
        ("4 ٣", (1, 3), "not a number"),
        ("4 - 2", (1, 3), '"-"'),
        ("4-2", (1, 1), '"4-2"'),
        ('4"2"', (1, 2), "not a number"),
        ("4 \x1b[2J", (1, 3), r"\x1b"),
        ("4,,2", (1, 3), "empty"),
        ("4; ;2", (1, 4), "empty"),
        (",4,2", (1, 1), "empty"),
        ("4\t\t2", (1, 3), "empty"),
        ("\t4\t2", (1, 1), "empty"),
        ('4,"",2', (1, 3), "empty"),
        ("[4,\n,2]", (2, 1), "empty"),
        ("[,4]", (1, 2), "empty"),
        ("[4,,]", (1, 4), "empty"),
        ("4.5", (1, 1), "fraction"),
        ("4,5;2,5", (1, 1), '"4,5" is a fraction'),
        ('"4,5",2', (1, 1), "fraction"),
        ("1e-999999999", (1, 1), "fraction"),
        ("[0 1 2 ... 8 9]", (1, 8), "ellipsis"),
        ("4, 2, …", (1, 7), "ellipsis"),
        ("\n[4, 2", (2, 1), "never closed"),
        ('4 "2', (1, 3), "never closed"),
        ("[[4], [2]]", (1, 2), "inside another"),
        ("[4, 2)", (1, 6), "matches no opening"),
        ("4 2]", (1, 4), "matches no opening"),
        ("[4 2] 8", (1, 7), "whole row"),
        ("4 [2 8]", (1, 3), "whole row"),
        ("[]", (1, 1), "no cards"),
        ("4 (2) 8", (1, 3), "accountant"),
        ("(2)", (1, 1), "accountant"),
        ("1" * 1001, (1, 1), "over 1000 digits"),
        ("0" * 5000 + "1", (1, 1), "over 1000 digits"),
        ("1e999999999", (1, 1), "over 1000 digits"),
        ("1e" + "9" * 900, (1, 1), "over 1000 digits"),
        ("1.000", (1, 1), "two readings, 1000 and the decimal 1:"),
        ("1,000;2,000", (1, 1), "two readings, 1000 and the decimal 1:"),
        ("4,5 2,5", (1, 1), "the number 4.5 and the cards 4 5"),
        ("7 1,234", (1, 3), "the number 1234 and the cards 1 234"),
        ("1,000", (1, 1), "the number 1000 and the cards 1 000"),
        ("1 234,5", (1, 1), "two readings"),
        ('"1,234"', (1, 1), "two readings"),
        ("1 2;3 400", (1, 5), "two readings"),
        ("3 400;1 2", (1, 9), "two readings"),
        ("12,45,2;6", (1, 1), "in brackets"),
        ("1," * 2000 + "1;2", (1, 4003), "decimal mark"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_give_the_place_and_the_cause(read, text, place, words):
    error = read(text)
    assert error.startswith("line {}, column {}: ".format(*place)), error
    assert words in error
    assert error.isprintable()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no cards"),
        (b"# only this\n", "no cards"),
        (b"PK\x03\x04...", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1", "save the sheet as CSV"),
        (b"%PDF-1.7", "PDF"),
        (b"\x1f\x8b\x08", "unpack"),
        (b"\x93NUMPY\x01", "-f"),
        ("4 2".encode("utf-16-le"), "binary"),
    ],
)
def test_what_is_not_a_row_is_named(read, data, words):
    assert words in read(data)


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        (["4", "-2", "8"], [[4, -2, 8]]),
        (["[4,", "-2,", "8]"], [[4, -2, 8]]),
        (["1 234", "5"], [[1234, 5]]),
        (["2\n4 5\n"], [[4, 5]]),
        (["4", "x", "8"], 'argument 2: "x" is not a number'),
        (["x", "8"], 'argument 1: "x" is not a number'),
        (["4;x;8"], 'argument 1, column 3: "x" is not a number'),
        (["4", "", "8"], "argument 2: a cell is empty, so a card may be missing"),
    ],
)
def test_arguments(read, arguments, result):
    assert read(arguments) == result
