import sys

from foodsite.datasets.jobs import Progress


def terminal_progress() -> Progress:
    """Progress on standard error: a line for each new stage or further tenth."""
    last: tuple[str, int] | None = None

    def show(fraction: float, message: str) -> None:
        nonlocal last
        if (message, int(fraction * 10)) != last:
            last = (message, int(fraction * 10))
            print(f"{fraction:4.0%} {message}", file=sys.stderr, flush=True)

    return show
