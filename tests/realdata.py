"""Where the real data sets are. Tests that read them carry the `realdata` marker."""

from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
