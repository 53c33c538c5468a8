"""Exercises to work on paper, a different one for every student."""
