"""The one way in which the rules say no."""


class Refusal(Exception):
    """Something that cannot be done. The message names the cause and the way out."""
