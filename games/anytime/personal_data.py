from accounts.personal_data import declare
from games.anytime.models import Challenge, Hand

_SHARED = "An accepted challenge is the other member's too. `receivers.forget` deletes the rest."

declare(Hand, "player", download="room dealt_at met_at moved_at seen_at")
declare(
    Hand,
    "rival",
    download="",
    withheld="It is the other member's part in a lot, and is sealed until the reveal.",
    kept="It belongs to the other member.",
)
declare(Challenge, "challenger", download="rival__name answer created_at", kept=_SHARED)
declare(Challenge, "rival", download="challenger__name answer created_at", kept=_SHARED)
