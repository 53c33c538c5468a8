"""The one error that plaviz raises on purpose."""


class InputError(ValueError):
    """The data or the settings can't be used. The message is plain text that says what to change."""
