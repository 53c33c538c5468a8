"""The Lessons page's controls."""
