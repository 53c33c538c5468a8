import re
import tomllib
from pathlib import Path

import pytest

from docs import make_settings
from plaviz.lessons.lesson import Scene
from plaviz.screens.pictures import PICTURES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def targets(page):
    return re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8"))


def test_the_settings_reference_is_current():
    assert make_settings.PAGE.read_text(encoding="utf-8") == make_settings.reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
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


def test_the_guides_faulty_learner_gets_the_message_that_is_shown():
    guide = (ROOT / "docs/guide/homework.md").read_text(encoding="utf-8")
    example, message = re.findall(r"```(?:python|text)\n(.*?)```", guide, re.DOTALL)
    exec(example, names := {})
    assert names["feedback"].message.startswith(message)


def test_the_gallery_links_to_every_view():
    scenes = [Scene("", "", link) for link in targets(ROOT / "docs/gallery.md") if link.startswith("http")]
    assert all(scene.settings for scene in scenes)  # a bad link raises
    linked = {(scene.page, scene.view.picture) for scene in scenes}
    assert linked >= {(page, picture) for page, pictures in PICTURES.items() for picture in pictures}


def test_every_picture_is_shown_somewhere_and_together_they_stay_small():
    pictures = set((ROOT / "docs/pictures").iterdir())
    assert pictures <= {(page.parent / target).resolve() for page in PAGES for target in targets(page)}
    assert sum(picture.stat().st_size for picture in pictures) < 3_000_000


def test_the_changelog_is_headed_by_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert re.search("^## (.*)", PAGES[1].read_text(encoding="utf-8"), re.MULTILINE)[1] == version
