"""Logging that never holds a token."""

import logging
import re

# An interaction's token is part of the address to which its reply goes.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.\-]+")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(token: str, level: int) -> None:
    """Log to standard error, tracebacks included, with tokens blanked out."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
