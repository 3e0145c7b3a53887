import pytest

from games.courses.roster.reading import Entry, read_roster
from games.files.problems import BadFile

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (801),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lovelace, Ada",5501,001815,alovelace,Tuesday,9.00,90
"Student, Test",5999,,1f3870be274f6c49b3e31a0c6728957f,Tuesday,,
"""
MOODLE = """"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"
Ada,Lovelace,001815,,,ada@example.edu,-
"""
CLASSROOM = """Last Name,First Name,Email Address,Essay
Date,,,Sep 1
Points,,,100
Lovelace,Ada,ada@example.edu,88
"""


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        (CANVAS, Entry("Lovelace, Ada", "001815", login="alovelace", canvas_id="5501", sections=["Tuesday"])),
        (MOODLE, Entry("Ada Lovelace", "001815", "ada@example.edu")),
        (CLASSROOM, Entry("Ada Lovelace", email="ada@example.edu")),
        ("Spring term\n\nName;ID\r\nAda Lovelace;007\r\n;\r\n", Entry("Ada Lovelace", "007")),
        ("Vorname\tName\tMatrikelnummer\nAda\tLovelace\t7", Entry("Ada Lovelace", "7")),
        ("Name,Role\nAda Lovelace,Student\nCarl Gauss,Teacher", Entry("Ada Lovelace")),
        ("Name\nLovelace, Ada\n", Entry("Lovelace, Ada")),
        ("  Ada  Lovelace \n\n", Entry("Ada Lovelace")),
        ("Ada\tLovelace\tS1815\tada@example.edu", Entry("Ada Lovelace", "S1815", "ada@example.edu")),
        ("Ada Lovelace <ada@example.edu>", Entry("Ada Lovelace", email="ada@example.edu")),
        ("sep=;\r\nAda Lovelace;1 815\r\nTotal;1815", Entry("Ada Lovelace", "1815")),
        ("```csv\nName,ID\nAda Lovelace,1815.0\n```", Entry("Ada Lovelace", "1815")),
        ("# Exported: 1 May\nAda Lovelace,１８１５", Entry("Ada Lovelace", "1815")),
        ("Name,Group,Section\nAda Lovelace,Red,Tuesday", Entry("Ada Lovelace", sections=["Tuesday"])),
        ("ada@example.edu", Entry("ada@example.edu", email="ada@example.edu")),
    ],
)
def test_a_list_is_read_as_people_and_their_systems_save_it(text, entry):
    assert list(read_roster(text).values()) == [entry]


def test_every_bad_row_is_named():
    text = """Name,Student ID,Email
Ada Lovelace,1,
,2,
Blaise Pascal,1,
Carl Gauss,1.23457E+11,
Emmy Noether,5,emmy at example
Gauss, Carl,6,carl@example.edu
Leonhard Euler,,
leonhard euler,,
"""
    with pytest.raises(BadFile) as bad:
        read_roster(text)
    expected = [
        "3: it has no name",
        "4: “1” is in row 2",
        "5: a spreadsheet has rounded",
        "6: “emmy at example”",
    ]
    expected += ["7: it has more cells", "9: “leonhard euler” is in row 8"]
    assert [
        problem[: len(start) + 4] for problem, start in zip(bad.value.problems, expected, strict=True)
    ] == [f"row {start}" for start in expected]


@pytest.mark.parametrize("line", ["Spring term", "Carl Gauss,1777,Friday", '"Carl,1777'])
def test_with_no_header_a_row_that_could_be_misread_is_named(line):
    with pytest.raises(BadFile, match=r"^row 1: .*add a header"):
        read_roster(f"{line}\nAda Lovelace,1815\nEmmy Noether,1882")


@pytest.mark.parametrize("header", ["", "Name,ID\n"])
def test_a_list_may_have_500_students_and_no_more(header):
    lines = [f"Student No {number},{number}" for number in range(501)]
    assert len(read_roster(header + "\n".join(lines[:500]))) == 500
    with pytest.raises(BadFile, match="more than 500"):
        read_roster(header + "\n".join(lines))


@pytest.mark.parametrize("text", ["", " \n", "Name,ID\n", "Name\n", "1,2,3"])
def test_a_list_with_nobody_in_it_is_refused(text):
    with pytest.raises(BadFile):
        read_roster(text)
