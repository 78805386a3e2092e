"""The operations of the command line, as functions."""

import logging

from citeark.redaction.text import environment_secrets, redacted


def _redact(record: logging.LogRecord) -> bool:
    record.msg, record.args = redacted(record.getMessage(), environment_secrets()), None
    return True


logging.getLogger("citeark").addFilter(_redact)
