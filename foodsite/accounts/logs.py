"""Keep people's health out of the log. An error's message may quote any value that caused it."""

import logging
import traceback
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError

# Their messages are about the machine or the code, and an administrator needs them.
_IMPERSONAL = (
    OSError, MemoryError, OperationalError, InterfaceError, ImportError, NameError, AttributeError,
)  # fmt: skip


def describe_error(error: BaseException) -> str:
    """Its type, and its message only where that cannot be about a person."""
    message = str(error).partition("\n")[0] if isinstance(error, _IMPERSONAL) else "(not shown)"
    return f"{type(error).__name__}: {message}"


def withhold_error_messages() -> None:
    """Done as each record is made, so that it holds for every logger and handler."""
    make_record = logging.getLogRecordFactory()

    def make_discreet_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        if isinstance(record.exc_info, tuple) and (error := record.exc_info[1]):
            record.exc_text = "\n\nWhich led to:\n\n".join(map(_trace, [*_causes(error)][::-1]))
        return record

    logging.setLogRecordFactory(make_discreet_record)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ if error.__suppress_context__ else error.__context__


def _trace(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{describe_error(error)}"
