"""The public functions, one module for each command.

They share `inputs` (what a finding or evidence may be given as), `scores` (which evidence a finding
is scored on), `code_changes` and `bundle`.
"""

import logging

from citeark.redaction.text import environment_secrets, redacted


def _redact(record: logging.LogRecord) -> bool:
    record.msg, record.args = redacted(record.getMessage(), environment_secrets()), None
    return True


logging.getLogger("citeark").addFilter(_redact)
