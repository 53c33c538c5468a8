"""Pictures as files: PDF, SVG, PNG and video. Poppler reads the PDFs, and LaTeX puts them on slides."""

import re
import subprocess
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from plaviz.screens.pictures import PICTURES
from tests.browser.driving import query_of, require_program, saved, settle, upload

POINTS_IN_A_CM = 72 / 2.54


def open_dialog(page):
    page.get_by_role("button", name="Export").click()
    page.get_by_role("button", name="The picture").click()
    return page.get_by_role("dialog", name="Save the picture")


def words_in(dialog, folder):
    root = ElementTree.parse(saved(dialog, "SVG", folder)).getroot()
    return ["".join(each.itertext()) for each in root.iter("{http://www.w3.org/2000/svg}text")]


def poppler(program, *arguments):
    return subprocess.run([require_program(program), *arguments], capture_output=True, check=True).stdout.decode()


def text_of(pdf):
    return " ".join(poppler("pdftotext", pdf, "-").split())


def words_off_the_page(pdf):
    boxes = poppler("pdftotext", "-bbox", pdf, "-")
    width, height = map(float, re.search(r'<page width="(.*?)" height="(.*?)"', boxes).groups())
    words = re.findall(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', boxes)
    return [w for *box, w in words if min(map(float, box)) < 0 or float(box[2]) > width or float(box[3]) > height]


def test_a_pdf_has_its_size_vectors_and_text_and_is_of_the_current_update(visit, tmp_path):
    page = visit("/?preset=iris-overlap")
    page.get_by_role("button", name="Previous swap").click()
    pdf = saved(open_dialog(page), "PDF", tmp_path)
    size = re.search(r"Page size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", pdf)).groups()
    assert [float(each) / POINTS_IN_A_CM for each in size] == pytest.approx([16, 9], abs=0.02)
    assert all(each in text_of(pdf) for each in ("Perceptron, update 712,", "petal length (cm)", "versicolor (+1)"))
    assert len(poppler("pdfimages", "-list", pdf).splitlines()) == 2  # only the list's heading


def test_one_panel_for_a_column_is_on_white_in_dark_mode_and_on_a_phone(visit, page, tmp_path):
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 390, "height": 760})
    dialog = open_dialog(visit("/?preset=iris-overlap"))
    dialog.get_by_label("Part").select_option(label="Pocket")
    dialog.get_by_label("Size").select_option("column")
    for box in ("Title", "Legend"):
        dialog.get_by_role("checkbox", name=box).uncheck()
    words = [each for each in words_in(dialog, tmp_path) if not re.fullmatch(r"[\d.]*", each)]
    assert sorted(words) == [
        "5 of 75 misclassified", "Pocket", "from update 712", "petal length (cm)", "sepal length (cm)", "test: 3 of 25",
    ]  # fmt: skip
    image = Image.open(saved(dialog, "PNG", tmp_path)).convert("RGB")
    assert (image.width, image.getpixel((3, 3))) == (1360, (255, 255, 255))


def test_the_examples_alone_fill_their_window_and_tell_nothing(visit, tmp_path):
    dialog = open_dialog(visit("/?preset=own-points&points=1 1 A,2 3 B,4 2 B&models=svm&ask=true"))
    assert "Hidden" not in " ".join(words_in(dialog, tmp_path))
    dialog.get_by_label("Size").select_option("column")
    dialog.get_by_role("combobox", name="Picture").select_option(label="The examples alone")
    assert {*words_in(dialog, tmp_path)} - {""} == {*"012345", "x1", "x2", "A (−1)", "B (+1)"}


@pytest.mark.parametrize(
    "link",
    [
        "/?preset=iris-overlap&models=perceptron,pocket,adaline,svm",
        "/?preset=digits",
        "/data?preset=credit-approval",
        "/steps?preset=iris-overlap&step=3",
        "/evaluate?preset=iris-overlap&vary=share",
        "/limits?preset=iris-overlap",
    ],
)
def test_no_picture_of_a_page_runs_off_its_edge(visit, tmp_path, link):
    dialog = open_dialog(visit(link))
    menu = dialog.get_by_role("combobox", name="Picture")
    names = menu.locator("option").evaluate_all("options => options.map((each) => each.value)")
    assert {*names} & {*PICTURES[link[1:].partition("?")[0] or "compare"]}
    for name in names:
        menu.select_option(name)
        for size in ("slide", "column"):
            dialog.get_by_label("Size").select_option(size)
            pdf = saved(dialog, "PDF", tmp_path)
            assert (words_off_the_page(pdf), len(text_of(pdf)) > 20) == ([], True), (name, size)


def test_the_scatter_matrix_is_offered_and_a_columns_name_stays_text(visit, tmp_path):
    page = visit("/data?dataset=file")
    upload(page, "<b>a</b> & b,η,y\n" + "".join(f"{k},{k * k % 7},{'pq'[k % 2]}\n" for k in range(20)))
    page.get_by_text("Scatter matrix").click()
    settle(page)
    dialog = open_dialog(page)
    dialog.get_by_role("combobox", name="Picture").select_option(label="Each pair of number columns, by class")
    assert "<b>a</b> & b" in text_of(saved(dialog, "PDF", tmp_path))


def test_the_keys_do_nothing_behind_the_dialog(visit):
    page = visit("/steps?preset=or-gate")
    dialog = open_dialog(page)
    dialog.get_by_role("button", name="SVG").focus()
    for key in ("ArrowRight", "p", "a", "Escape"):
        page.keyboard.press(key)
    expect(dialog).to_have_count(0)
    settle(page)
    assert (query_of(page), page.locator(".slide").count()) == ({"preset": "or-gate"}, 0)


@pytest.mark.firefox
def test_the_dialog_makes_every_kind_of_file(visit):
    """Playwright isn't told of Firefox's downloads, so this goes by what the dialog says."""
    dialog = open_dialog(visit("/?preset=iris-overlap&max-updates=2"))
    for button, ending in (("SVG", "svg"), ("PNG", "png"), ("PDF", "pdf"), ("Video", "mp4")):
        dialog.get_by_role("button", name=button).click()
        expect(dialog).to_contain_text(f"Saved as plaviz-boundaries.{ending}.")


def test_a_stretch_of_the_replay_is_an_mp4_with_a_second_for_each_update(visit, tmp_path):
    dialog = open_dialog(visit("/?preset=iris-overlap"))
    dialog.get_by_label("first update").fill("3")
    dialog.get_by_label("last update").fill("6")
    with av.open(saved(dialog, "Video", tmp_path)) as video:
        codec, frames = video.streams.video[0].codec_context, [each.to_ndarray() for each in video.decode()]
    assert (codec.name, codec.pix_fmt, codec.width, codec.height) == ("h264", "yuv420p", 1600, 900)
    changes = np.abs(np.diff(np.array(frames, np.int16), axis=0)).mean(axis=(1, 2))
    assert (len(frames), (np.flatnonzero(changes > 0.5) + 1).tolist()) == (150, [30, 60, 90])


def test_the_pdfs_and_a_table_of_steps_compile_in_beamer(visit, tmp_path):
    figures = [saved(open_dialog(visit(link)), "PDF", tmp_path) for link in ("/?preset=digits", "/evaluate")]
    page = visit("/steps?preset=iris-overlap&step=6")
    table = saved(page.locator(".saving"), "LaTeX", tmp_path)
    frames = [rf"\includegraphics[width=\textwidth]{{{each.name}}}" for each in figures]
    frames.append(rf"\resizebox{{\textwidth}}{{!}}{{\input{{{table.name}}}}}")
    body = "".join(rf"\begin{{frame}}{each}\end{{frame}}" for each in frames)
    document = rf"\documentclass[aspectratio=169]{{beamer}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "talk.tex").write_text(document, encoding="utf-8")
    command = [require_program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "talk.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace").stdout
    assert "Output written on talk.pdf (3 pages" in log
    assert "Overfull" not in log
    assert all(
        each in text_of(tmp_path / "talk.pdf")
        for each in ("distance to the boundary", "test accuracy", "misclassified")
    )
