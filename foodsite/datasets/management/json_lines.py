"""Commands that answer each line of a JSON Lines file with one line."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

MOST_LINE_CHARACTERS = 1_000_000


class JsonLinesCommand(BaseCommand):
    """A bad line is answered with {"error": ...}, so that answers stay in step with questions."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="JSON Lines, or - for standard input")

    def prepare(self) -> None:
        raise NotImplementedError

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        """Raises ValueError with the reason when the question is bad."""
        raise NotImplementedError

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            source = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
            lines = source.decode("utf-8-sig").split("\n")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise CommandError(f"{file} is not UTF-8 text.") from None
        self.prepare()
        errors = []
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                result = self.answer(_parsed(line))
            except ValueError as error:
                errors.append(f"Line {number}: {error}")
                result = {"error": errors[-1]}
            self.stdout.write(json.dumps(result, allow_nan=False))
        if errors:
            raise CommandError("\n".join(errors[:20]))


def _parsed(line: str) -> dict[str, Any]:
    if len(line) > MOST_LINE_CHARACTERS:
        raise ValueError(f"it is longer than {MOST_LINE_CHARACTERS:,} characters.")
    try:
        question = json.loads(line)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(
            f"it is not JSON ({getattr(error, 'msg', 'nested too deeply')})."
        ) from None
    if not isinstance(question, dict):
        raise ValueError("it must be one JSON object.")
    return question


def strings(question: dict[str, Any], name: str) -> list[str]:
    value = question.get(name) or []
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f'"{name}" must be a list of strings.')
    return value


def number(question: dict[str, Any], name: str, low: float, high: float) -> float | None:
    value = question.get(name)
    if value is None:
        return None
    try:
        if not isinstance(value, bool) and low <= float(value) <= high:
            return float(value)
    except TypeError, ValueError, OverflowError:
        pass
    raise ValueError(f'"{name}" must be a number from {low:g} to {high:g}.')
