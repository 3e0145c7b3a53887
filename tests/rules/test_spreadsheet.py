import pytest

from games.rules.spreadsheet import escape, unescape, write_csv


@pytest.mark.parametrize("text", ["=1+1", "'=1+1", "a=1", "'tis", " @home", ""])
def test_escaping_can_be_undone(text):
    assert unescape(escape(text)) == text


def test_a_formula_is_written_as_text_and_a_negative_figure_as_a_number():
    assert write_csv([["-1+2", -3]]) == '\ufeff"\'-1+2",-3\r\n'
