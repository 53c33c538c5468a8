"""A lesson on paper, scenes of words alone, and opening a lesson over another."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from plaviz.lessons.lesson import Lesson, Scene, read_lesson, shipped_lesson, write_lesson
from tests.browser.driving import saved, settle, type_into, upload
from tests.browser.test_saved_pictures import poppler
from tests.browser.test_slides import open_web_page

AGENDA = Scene("Today", "- Mistakes\n- Updates", "", question="Any wishes?", answer="None.")
EXAM = Scene("The SVM wins", "It makes no error.", "/?preset=maximum-margin&ask=true", question="Where is it?")
LESSON = Lesson("Week 2", (AGENDA, EXAM, *shipped_lesson("pocket").scenes))


def printed_pages(page, folder):
    page.pdf(path=(file := folder / "handout.pdf"), format="A4")
    return [" ".join(each.split()) for each in poppler("pdftotext", file, "-").split("\f")]


@pytest.mark.parametrize("has_answers", [True, False])
def test_the_web_page_prints_every_scene_whole_with_or_without_the_answers(page, tmp_path, has_answers):
    open_web_page(page, tmp_path, LESSON)
    page.wait_for_timeout(1000)
    page.evaluate("void (window.print = () => {})")
    page.get_by_label("Print").select_option("with" if has_answers else "without")
    pages = printed_pages(page, tmp_path)
    for number, scene in enumerate(LESSON.scenes[2:], start=3):
        [own] = [text.partition(f"{number}. {scene.title}")[2] for text in pages if f"{number}. {scene.title}" in text]
        assert scene.question.split("$")[0].strip() in own  # it stands below the figure
    text = " ".join(pages)
    assert [each in text for each in ("None.", "The SVM wins", "support vector")] == [has_answers] * 3
    assert ("Mistakes" in text, "Where is it?" in text, "Hidden" in text) == (True, True, False)
    assert page.locator(".plaviz-print figure > svg").count() == len(LESSON.scenes) - 1


def test_a_scene_of_words_has_no_picture_on_the_page_or_the_slide_and_keeps_them_while_asking(visit):
    page = visit("/lessons")
    upload(page, write_lesson(LESSON), "week.toml")
    page.locator(".st-key-start-own button").click()
    for key in ("Shift", "p", "a"):
        page.keyboard.press(key)
        settle(page)
        expect(page.locator(".plaviz-scene .say")).to_contain_text("Mistakes")
        assert page.locator(".plaviz-player").count() == 0
    expect(page.locator(".slide .answer")).to_have_text("")
    page.keyboard.press("PageDown")
    expect(page.locator(".slide .plaviz-player")).to_be_visible()


@pytest.mark.parametrize(("button", "scenes"), [("Replace my lesson", 2), ("Add its scenes", 3), ("Cancel", 1)])
def test_opening_a_lesson_over_another_asks_what_it_is_for(visit, tmp_path, button, scenes):
    page = visit("/lessons")
    page.get_by_role("button", name="Add a scene of words alone").click()
    settle(page)
    upload(page, write_lesson(Lesson("Week 2", (AGENDA, EXAM))), "week.toml")
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("button", name=button)).to_have_count(0)
    assert len(read_lesson(saved(page, "Save (TOML)", tmp_path).read_bytes()).scenes) == scenes


def test_a_refused_link_has_its_message_beside_it(visit):
    page = visit("/lessons")
    upload(page, write_lesson(LESSON), "week.toml")
    (link := page.get_by_label("Link", exact=True).last).fill("/?preset=xro")
    link.press("Enter")
    assert 0 < page.get_by_text("no preset “xro”").bounding_box()["y"] - link.bounding_box()["y"] < 100
    link.fill("/?preset=xor")
    link.press("Enter")
    expect(page.get_by_text("no preset “xro”")).to_have_count(0)


def test_the_lessons_page_makes_sheets_with_a_page_and_a_figure_for_each_student(visit, other, address, tmp_path):
    page = visit("/lessons")
    page.get_by_role("combobox", name="Exercises").select_option("confusion")
    type_into(page, "Students", "3")
    sheets, solutions, key = (saved(page, name, tmp_path) for name in ("The sheets (HTML)", "The solutions", "The key"))
    for file, title in [(sheets, "Exercises"), (solutions, "Solutions")]:
        other.goto(file.as_uri())
        expect(other.locator("figure > svg")).to_have_count(6)
        assert sum(text.startswith(f"{title}, sheet") for text in printed_pages(other, tmp_path)) == 3
    line = pd.read_csv(key).iloc[-1]
    assert line["link"].startswith(f"{address}/?")
    page.goto(line["link"])
    expect(page.locator(".reading p")).to_contain_text(
        f"precision {line['precision']:.1%}, recall {line['recall']:.1%}"
    )
