"""The errors that a person is meant to read. Each message names the cause and the fix."""


class CabinetError(Exception):
    """Something failed, and the message says what to do about it."""

    exit_status = 1


class BadInput(CabinetError):
    """A wrong flag, setting or file."""

    exit_status = 2
