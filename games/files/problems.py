"""How a reader tells someone what is wrong with their file."""

from collections.abc import Mapping

ROWS_REPORTED = 20


class BadFile(Exception):
    """Each problem is a sentence that says where it is, why it is one, and how to mend it."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems

    def named(self, name: str) -> "BadFile":
        return BadFile(*(f"{name}: {problem}" for problem in self.problems))


def refuse_bad_rows(problems: Mapping[int, str]) -> None:
    """Report the bad rows together, so that nobody has to upload a file once for each mistake."""
    if not problems:
        return
    lines = [f"row {number}: {problems[number]}." for number in sorted(problems)[:ROWS_REPORTED]]
    if len(problems) > ROWS_REPORTED:
        lines.append(f"other rows with problems: {len(problems) - ROWS_REPORTED:,}.")
    raise BadFile(*lines)
