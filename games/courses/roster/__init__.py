"""A course's list of students: reading it, storing it, and who each entry is."""
