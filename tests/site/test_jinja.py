import html

import pytest
from django.template import engines
from django.utils.safestring import mark_safe
from jinja2 import UndefinedError

from games.charts.lines import Line, line_chart
from games.rooms.models import Kind

HOSTILE = """<b a="1" c='2'>&amp;"""


class Name(str):
    pass


def jinja(source, **values):
    return engines["jinja2"].from_string(source).render(values)


@pytest.mark.parametrize("text", [HOSTILE, Name(HOSTILE)])
@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        "{% macro say(words) %}{{ words }}{% endmacro %}{{ say(text) }}",
        "{% block inside %}{{ text }}{% endblock %}",
        "{% set kept %}{{ text }}{% endset %}{{ kept }}",
        "{{ [text]|join(', ') }}",
    ],
)
def test_text_is_escaped_exactly_once(source, text):
    drawn = jinja(source, text=text)
    assert not set(drawn) & set("<>\"'")
    assert html.unescape(drawn) == HOSTILE


def test_other_values_print_as_they_do_in_django():
    assert jinja("{{ a }} {{ b }} {{ c }}", a=1200, b=Kind.PUBLIC, c=mark_safe("<br>")) == "1200 public <br>"


def test_a_misspelt_name_is_an_error():
    with pytest.raises(UndefinedError):
        jinja("{{ nobody }}")
    with pytest.raises(UndefinedError):
        jinja("{% if name.nothing %}{% endif %}", name="Ada")


def test_a_dot_finds_a_key_as_well_as_an_attribute():
    assert jinja("{{ lot.price }} {{ kind.label }}", lot={"price": 5}, kind=Kind.PUBLIC) == "5 Public"


def test_a_templates_indentation_is_squeezed_and_a_values_spaces_are_not():
    assert jinja("<p>\n    {{ text }}\n</p>", text="a  b") == "<p> a  b </p>"


def test_a_django_template_draws_a_macro_as_html_with_its_text_escaped():
    page = engines["django"].from_string('{% macro "charts/lines.jinja#line_chart" chart %}')
    drawn = page.render({"chart": line_chart(HOSTILE, ["a"], [Line(HOSTILE, [1])], str)})
    assert drawn.startswith('<figure class="chart">')
    assert HOSTILE not in drawn and HOSTILE in html.unescape(drawn)
