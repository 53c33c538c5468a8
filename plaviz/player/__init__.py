"""The replay. Python builds the figures and counts the errors; the browser only moves things."""
