"""Errors whose message is meant for a person."""


class HunchError(Exception):
    """Something the operator can put right: a setting, a file or the database."""


class Refusal(HunchError):
    """A player asked for something that the rules do not allow."""
