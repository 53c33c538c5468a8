import re
from pathlib import Path

import pytest

from docs import make_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def targets(page):
    return re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8"))


def test_the_settings_reference_is_current():
    assert make_settings.PAGE.read_text(encoding="utf-8") == make_settings.reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for target in targets(page):
        if not target.startswith("http"):
            name, _, anchor = target.partition("#")
            path = page.parent / name if name else page
            assert path.exists()
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text(encoding="utf-8").lower()


def test_the_readmes_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)
    exec(example, names := {})
    assert names["model"].score([[1], [2], [3], [4]], ["no", "yes", "no", "yes"]) == 0.75
