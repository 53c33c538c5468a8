"""Running a learner, and keeping what it did. Nothing here knows a rule."""
