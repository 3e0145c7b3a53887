from accounts.personal_data import declare
from games.courses.models import Course, Mark, Student, Teacher

_TEACHERS_RECORD = "An entry that a teacher listed stays, with its marks. `receivers` deletes any other."
_ENTRY = "course__title name school_id email login canvas_id sections joined_at"

declare(Teacher, "player", download="course__title", kept="`receivers` removes it, unless it is the last.")
declare(Student, "player", download=_ENTRY, kept=_TEACHERS_RECORD)
declare(
    Mark,
    "student__player",
    download="student__course__title assignment__title lesson__title "
    "finish_times accuracy ruling extended_to",
    kept=_TEACHERS_RECORD,
)
# A code can be used by the wrong person, so a former player gets nothing of the entry but its course.
declare(Student, "former_players", download="course__title", kept="It ties past games to the entry's marks.")
declare(Course, "guests", download="title", kept="The link holds nothing but the anonymous player.")
