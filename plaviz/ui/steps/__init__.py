"""Step by step's controls."""
