from accounts.personal_data import declare
from games.notices.models import Announcement, Choice, Device, Mailbox, Notice

declare(Notice, "player", download="kind text about__name path created_at read_at")
declare(Notice, "about", download="", withheld="They are other people's notices.")
declare(Announcement, "about", download="text path created_at")
declare(Choice, "player", download="kind site mail push")
declare(Mailbox, "player", download="is_unsubscribed mailed_at reminded_at")
declare(Device, "player", download="created_at")
