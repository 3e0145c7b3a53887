from games.rooms.modes import GROUP, Organised


class GroupMode(Organised):
    """A table that a group dealt for one round."""

    key = GROUP
    title = "Group"
    home_name = "group"
    has_stand_in = True
    leads_to_next_table = True
