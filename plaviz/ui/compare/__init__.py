"""Compare's controls."""
