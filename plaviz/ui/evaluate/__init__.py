"""Evaluate's controls."""
