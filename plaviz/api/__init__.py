"""The library's public face, for scripts and notebooks. docs/api.md describes it."""
