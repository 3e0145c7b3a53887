"""The lobby, the room pages, their forms and the template helpers."""
