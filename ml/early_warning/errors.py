"""The one error that users see."""


class EarlyWarningError(Exception):
    """A problem that the user can fix. The message gives the cause and the remedy."""
