from pathlib import Path

ROOT = Path(__file__).parents[2]
LONGEST_LINE = 200


def test_no_template_has_a_line_too_long_to_read():
    """djLint can't break a line of inline tags, and doesn't report one."""
    templates = [
        path
        for kind in ("html", "jinja")
        for top in ("templates", "games")
        for path in (ROOT / top).rglob(f"*.{kind}")
    ]
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text().splitlines(), start=1)
        if len(line) > LONGEST_LINE
    ]
    assert templates and not too_long
