from accounts.personal_data import declare
from games.rooms.models import Room, Seat

declare(Room, "host", download="game kind created_at", kept="Others may still be playing in it.")
declare(
    Seat, "player", download="room__game room__kind room__created_at seated", kept="Its game stays whole."
)
