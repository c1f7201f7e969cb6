import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server import ROOT


def pins(name):
    lines = [Requirement(line) for line in (ROOT / name).read_text().splitlines()]
    return {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in lines
        if pin.marker is None or pin.marker.evaluate()
    }


def test_the_pinned_versions_satisfy_the_declared_ones():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    runtime, dev = pins("requirements.txt"), pins("requirements-dev.txt")
    assert runtime.items() <= dev.items()
    for wanted, pinned in (
        (project["dependencies"], runtime),
        (project["optional-dependencies"]["dev"], dev),
    ):
        for requirement in map(Requirement, wanted):
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_manual_lists_exactly_the_settings_that_exist():
    read = re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "foodsite" / "settings.py").read_text())
    listed = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs" / "deployment.md").read_text(), re.M)
    assert set(listed) == set(read)
