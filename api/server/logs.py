"""The server's log: a JSON object on each line of standard error, with no secret in it."""

import logging
import re
from datetime import UTC, datetime
from typing import Any, Final

import msgspec

# A last line of defence, for what a library or a traceback quotes.
_SECRETS: Final = re.compile(r"sl_[\w-]{32}|whsec_[\w+/=]+|(?<=://)[^/@\s]+(?=@)|\b[0-9a-f]{64}\b")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "pid": record.process,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return _SECRETS.sub("[hidden]", msgspec.json.encode(line).decode())


def log_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": "api.server.logs.JsonLines"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        # Only our own loggers say more, since the libraries' lines hold addresses and frames.
        "loggers": {name: {"level": level.upper()} for name in ("api", "infra")},
    }
