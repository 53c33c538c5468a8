"""Running a student's own learner, and checking it against a rule."""
