"""The Data page's controls."""
