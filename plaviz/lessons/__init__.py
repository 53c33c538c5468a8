"""Lessons: scenes to step through, each a link with something to say."""
