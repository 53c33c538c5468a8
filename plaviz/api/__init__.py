"""The public API, for scripts and notebooks. docs/api.md describes it."""
