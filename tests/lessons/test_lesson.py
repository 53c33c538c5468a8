"""The lesson format, the web page that is made of a lesson, and `plaviz lesson`."""

import gzip
import json
import re
import tomllib
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from plaviz.cli.commands import plaviz
from plaviz.errors import InputError
from plaviz.experiment.run import Runner
from plaviz.export import lesson_file as export
from plaviz.export.lesson_file import lesson_file
from plaviz.lessons.heading import heading
from plaviz.lessons.lesson import COURSE, Lesson, Scene, read_lesson, shipped_lesson, write_lesson
from plaviz.links import as_query
from plaviz.player.assets import plotly_folder
from plaviz.screens.prose import as_html
from tests.helpers import preset, runner_for
from tests.screens.reading import flattened

STORED = (Path(__file__).parent.parent / "stored" / "lesson-format-1.toml").read_bytes()
START = 'plaviz_lesson = 1\n[[scene]]\nlink = "/?preset=xor"\n[[scene]]\ntitle = "Second"\n'
XOR = 'link = "/?preset=xor"\n'
MARKUP = [
    "<img src=x onerror=alert(1)>",
    "</script><script>alert(1)</script>",
    "[a link](http://127.0.0.1:9/)",
    "![an image](http://127.0.0.1:9/i.png)",
    "<http://127.0.0.1:9/>",
]


def complaint(text):
    with pytest.raises(InputError) as caught:
        read_lesson(text if isinstance(text, bytes) else text.encode())
    return str(caught.value)


def page_of(*scenes, title="A lesson", runner=None):
    return lesson_file(Lesson(title).with_scenes(list(scenes)), runner or Runner())


def scenes_in(page):
    (payload,) = re.findall(r'<script[^>]*id="payload"[^>]*>(.*?)</script>', page, re.DOTALL)
    return json.loads(payload)


def screens_of(scene):
    return [json.loads(gzip.decompress(b64decode(packed))) for packed in scene["screens"]]


class Parsed(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


# The format


def test_the_stored_lesson_of_format_1_opens_whole():
    lesson = read_lesson(STORED)
    assert lesson == Lesson(
        "Curves",
        (
            Scene(
                "XOR",
                r"No line does it. Try **degree 2**, which adds $x_1 \cdot x_2$.",
                "/?preset=xor",
                {"degree": [1, 2], "tie": ["positive", "mistake"]},
            ),
            Scene(
                "By hand",
                "Ask for each score:\n\n- What is the *first*?\n",
                "http://127.0.0.1:8501/steps?preset=xor&dataset=and&step=3",
            ),
            Scene("The pocket's best", "", "/?preset=iris-overlap&update=712"),
            Scene("Honest testing", "", "/evaluate?preset=sonar-mines"),
            Scene("The margin", "", "/limits?preset=iris-separable"),
            Scene("The table", "", "/data?preset=credit-approval&epochs=3"),
        ),
    )
    assert [(scene.page, scene.view.update or scene.view.step, scene.settings) for scene in lesson.scenes] == [
        ("compare", None, preset("xor")),
        ("steps", 3, preset("xor", dataset="and")),
        ("compare", 712, preset("iris-overlap")),
        ("evaluate", None, preset("sonar-mines")),
        ("limits", None, preset("iris-separable")),
        ("data", None, preset("credit-approval", epochs=3)),
    ]
    assert [(each.degree, each.tie) for each in lesson.scenes[0].variants()] == [
        (1, "positive"), (1, "mistake"), (2, "positive"), (2, "mistake")
    ]  # fmt: skip


@pytest.mark.parametrize("content", [b"\xef\xbb\xbf" + STORED, STORED.replace(b"\n", b"\r\n")], ids=["mark", "CRLF"])
def test_a_file_from_windows_is_the_same_lesson(content):
    assert read_lesson(content) == read_lesson(STORED)


TEXTS = st.lists(st.text() | st.sampled_from(["\r\n", "\n", '"""', "'''", "\\", "[[scene]]"]), max_size=4).map("".join)
OPTIONS = {
    "degree": st.integers(1, 10),
    "eta": st.floats(1e-9, 1e9),
    "svm_c": st.sampled_from([1, 0.5, "100"]),
    "fit-intercept": st.booleans(),
    "models": st.sampled_from(["svm", "adaline,svm", ["perceptron", "pocket"]]),
    "positive": TEXTS,
    "recipe": st.just([{"column": "A column with a long name " * 5, "order": ["a", "b"]}, {"column": "x2"}]),
}
CHOICES = st.lists(st.sampled_from(list(OPTIONS)), unique=True, max_size=3).flatmap(
    lambda names: st.fixed_dictionaries({name: st.lists(OPTIONS[name], min_size=1, max_size=3) for name in names})
)
LINKS = st.sampled_from(
    ["/", "/steps?preset=xor&step=3", "https://example.org/plaviz/?preset=xor&features=x1,x2&update=0"]
)
SCENES = st.lists(st.builds(Scene, TEXTS, TEXTS, LINKS, CHOICES, TEXTS, TEXTS), min_size=1, max_size=3).map(tuple)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.builds(Lesson, TEXTS, SCENES))
def test_any_lesson_survives_being_saved_and_opened(lesson):
    opened = read_lesson(write_lesson(lesson).encode())
    assert opened == lesson
    assert [list(scene.choices) for scene in opened.scenes] == [list(scene.choices) for scene in lesson.scenes]


def test_the_links_own_value_is_among_the_options_and_opens_as_linked():
    scene = Scene("", "", "/?preset=xor&start-weights=1,2,3", {"start": ["random", "random"], "svm-c": ["2", 1]})
    assert scene.options() == {"start": ["zeros", "random"], "svm_c": [2, 1]}
    assert [choice["chosen"] for choice in heading(scene, scene.settings)["choices"]] == [0, 1]
    assert scene.variants()[1].start_weights == (1, 2, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "This isn't a plaviz lesson"),
        ("plaviz_lesson = 1\ntitle = Curves", "isn't valid TOML: Invalid value (at line 2"),
        (START + r'say = "$\gamma$"', "backslashes in 'single quotes'"),
        (START + r'say = "$\underline{x}$"', "backslashes in 'single quotes'"),
        pytest.param("plaviz_lesson = " + "9" * 5000, "isn't valid TOML", id="a long number"),
        pytest.param("a = " + "[" * 5000, "isn't valid TOML", id="deep lists"),
        pytest.param(START.encode("utf-16"), "isn't UTF-8", id="UTF-16"),
        pytest.param(b" " * (2**20 + 1), "larger than 1 MB", id="a large file"),
        ('plaviz_lesson = "1"', "without quotes"),
        ("plaviz_lesson = true", "must be the format's number"),
        ("plaviz_lesson = 0", "must be the format's number"),
        ("plaviz_lesson = 1", "has no scene"),
        ("plaviz_lesson = 1\n[[scenes]]", "unknown key “scenes”"),
        ("plaviz_lesson = 1\ntitle = 3", "“title” must be text"),
        ("plaviz_lesson = 1\n[scene]\n" + XOR, "each under [[scene]]"),
        ("plaviz_lesson = 1\nscene = [1]", "Scene 1 must begin with a line [[scene]]"),
    ],
)
def test_a_bad_file_gets_its_cause(text, cause):
    assert cause in complaint(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no link"),
        ('say = "x"\nfocus = "map"', "has no link"),
        (XOR + 'says = "x"', "unknown key “says”"),
        (XOR + 'focus = "pocket"', "view “pocket” isn't on this page, which has “boundaries”, “3d”"),
        (XOR + "answer = 3", "“answer” must be text"),
        (XOR + "say = 3", "“say” must be text"),
        ("link = 3", "“link” must be text"),
        ('link = "/stpes?preset=xor"', "page “stpes”"),
        ('link = "preset=xor"', "page “preset=xor”"),
        ('link = "/?preset=xro"', "no preset “xro”"),
        ('link = "/?preset=xor&speed=2"', "no setting “speed”"),
        ('link = "/?preset=xor&degree=11"', "degree can't be “11”"),
        ('link = "/?preset=xor&update=-1"', "update can't be “-1”: it must be a whole number, or end"),
        ('link = "http://[oops/"', "Invalid IPv6 URL"),
        (XOR + "choices = [1, 2]", "“choices” must be a table"),
        (XOR + "choices = { degree = 2 }", "“degree” must be a list"),
        (XOR + "choices = { degree = [] }", "“degree” must be a list"),
        (XOR + "choices = { degree = [1, 11] }", "degree can't be “11”"),
        (XOR + "choices = { degree = [[1]] }", "degree can't be “[1]”"),
        (XOR + "choices = { eta = [nan] }", "eta can't be “nan”"),
        (XOR + "choices = { dataset = [{ a = 1 }] }", "dataset can't be"),
        (XOR + "choices = { speed = [1, 2] }", "no setting “speed”"),
        (XOR + "choices = { self = [1, 2] }", "no setting “self”"),
        (XOR + "choices = { svm-c = [1], svm_c = [2] }", "“svm_c” twice"),
    ],
)
def test_a_bad_scene_is_named_with_its_cause(text, cause):
    message = complaint(START + text)
    assert message.startswith("Scene 2, “Second”")
    assert cause in message


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/steps?preset=sonar-mines", "Step by step is for small data"),
        ("/limits?preset=three-irises", "Separability needs two classes"),
        ("/?preset=xor&features=height", "“height”"),
        ("/evaluate?preset=xor&vary=gap", "“gap” doesn't shape this dataset"),
    ],
)
def test_a_scene_that_cannot_run_is_named_with_its_cause(link, cause):
    with pytest.raises(InputError, match=f"^Scene 2, “Second”: .*{cause}"):
        page_of(Scene("First", "", "/?preset=xor"), Scene("Second", "", link))


def seeds(first, count):
    return f"plaviz_lesson = 1\n[[scene]]\n{XOR}choices = {{ seed = {list(range(first, first + count))} }}"


def test_500_runs_are_allowed_and_the_links_own_value_counts():
    assert len(read_lesson(seeds(0, 500).encode()).scenes[0].variants()) == 500
    assert "has 501 runs, past the limit of 500" in complaint(seeds(1, 500))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plaviz_lesson = 4\n[[chapter]]", "has format 4, and this plaviz reads up to format 3"),
        (seeds(0, 501), "has 501 runs"),
        (seeds(0, 20_000), "has 20,000 runs"),
        ("plaviz_lesson = 1\n" + f"[[scene]]\n{XOR}" * 501, "has 501 runs"),
        (START + XOR + "[scene.choices]\n" + "".join(f"k{k}={[0] * 10}\n" for k in range(4400)), "over a billion runs"),
    ],
    ids=["a later format", "choices", "a huge list", "scenes", "a huge product"],
)
def test_a_refusal_comes_before_any_setting_is_read_or_run(text, cause, folder, monkeypatch):
    monkeypatch.setattr(Scene, "options", lambda scene: pytest.fail("The choices were read."))
    monkeypatch.setattr(Runner, "source", lambda *_: pytest.fail("A run was begun."))
    (folder / "big.toml").write_text(text)
    result = command("big.toml")
    assert (result.exit_code, cause in result.stderr) == (2, True)


# The words


def test_emphasis_code_lists_and_formulas_are_set():
    parsed = Parsed(as_html("**Why** *is* `w` $x_1$? It costs $5 or $6.\n\n- this"))
    assert parsed.tags == ["p", "strong", "em", "code", "span", "math", "mrow", "msub", "mi", "mn", "ul", "li"]
    assert "It costs $5 or $6." in parsed.text


@pytest.mark.parametrize(
    "formula", [r"\theta \times \beta", r"\frac{a}{b} \neq \nabla f \rightarrow \rho", r"\binom{n}{k} \text{ for } \nu"]
)
def test_a_formula_in_double_quotes_comes_out_as_written(formula):
    scene = read_lesson(f'{START}{XOR}say = "Is ${formula}$\\nnew?"\nanswer = "${formula}$"'.encode()).scenes[1]
    assert (scene.say, scene.answer) == (f"Is ${formula}$\nnew?", f"${formula}$")
    assert "code" not in Parsed(as_html(scene.say)).tags


def test_a_new_line_in_a_formula_stays_one():
    scene = read_lesson(f'{START}{XOR}say = """$$\ne^x \\\\neq\nu\n$$"""'.encode()).scenes[1]
    assert scene.say == "$$\ne^x \\neq\nu\n$$"


@pytest.mark.parametrize(
    ("formula", "markup"),
    [
        (r"\binom{n}{k}", '<mfrac linethickness="0">'),
        (r"\boxed{x}", 'notation="box"'),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "<mtable"),
        (r"\arg\min_w x", "<mo>arg</mo><msub><mo>min</mo>"),
        (r"a \not= b", "≠"),
        (" x^2 ", "<msup>"),
        (r"\nosuchcommand{x}", r"<code>\nosuchcommand{x}</code>"),
    ],
)
def test_a_formula_keeps_its_shape_or_is_shown_as_typed(formula, markup):
    assert markup in as_html(f"${formula}$")


@pytest.mark.parametrize("text", MARKUP)
def test_tags_links_and_images_in_the_words_stay_text(text):
    parsed = Parsed(as_html(text))
    assert (parsed.tags, parsed.text.strip()) == (["p"], text)


@pytest.mark.parametrize("fence", ["$", "$$"])
@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        (r"\text{<img src=x onerror=alert(1)>}", "<img"),
        (r"\text{&lt;img src=x&gt;}", "<img"),
        (r"\href{http://127.0.0.1:9/}{x}", "x"),
        (r"\style{background:url(http://127.0.0.1:9/)}{x}", "x"),
        (r'\hspace{1" onclick="alert(1)} x', "x"),
        (r"<img>^^", "<img>"),
    ],
)
def test_a_formula_brings_no_tag_or_link_of_its_own(fence, formula, kept):
    parsed = Parsed(as_html(fence + formula + fence))
    assert all(tag in ("p", "span", "div", "code") or tag.startswith("m") for tag in parsed.tags)
    assert parsed.attributes <= {"class", "display", "width"}
    assert kept in parsed.text


def test_titles_and_a_tables_names_stay_text_in_the_web_page():
    image, script = MARKUP[:2]
    runner = runner_for({image: [1, 2, 3, 4, 5, 6], "x2": [1, 0, 1, 0, 1, 1], "class": [image] * 3 + [script] * 3})
    link = "?preset=xor&dataset=file&test-size=0"
    scenes = [Scene(script, image, f"/{page}{link}") for page in ("data", "steps", "limits", "")]
    page = page_of(*scenes, title=f"</title>{image} $body", runner=runner)
    parsed = Parsed(page)
    assert parsed.tags == Parsed(page_of(Scene("", "", "/?preset=xor"))).tags
    assert f"</title>{image} $body" in parsed.text
    assert [scene["title"] for scene in scenes_in(page)] == [script] * 4
    blocks = [block for scene in scenes_in(page) for block in flattened(screens_of(scene)[0]["blocks"])]
    pictures = [block.get("sheet") or block.get("replay") for block in blocks]
    figures = [block.get("figure") for block in blocks] + [each["projection"]["figure"] for each in pictures if each]
    drawn = json.dumps(figures)
    assert "&lt;img" in drawn
    assert "<img" not in drawn


# The web page


@pytest.fixture(scope="module")
def course():
    return lesson_file(shipped_lesson("course"), Runner())


@pytest.mark.slow
def test_the_course_is_under_15_megabytes_with_plotly_once(course):
    assert len(course.encode()) < 15e6
    assert course.count((plotly_folder() / "plotly.min.js").read_text(encoding="utf-8")[:2000]) == 1
    assert not {"src", "srcset"} & Parsed(course).attributes


@pytest.mark.slow
def test_the_course_has_a_screen_for_every_choice_of_every_scene(course):
    scenes = [scene for name in COURSE for scene in shipped_lesson(name).scenes]
    for scene, packed in zip(scenes, scenes_in(course), strict=True):
        assert packed["title"].endswith(f" {scene.title}")
        assert packed["view"] == as_query(scene.view.parameters())
        assert [bool(screen["pictures"]) for screen in screens_of(packed)] == [True] * len(scene.variants())


def test_the_screens_are_in_the_order_of_the_choices():
    (scene,) = scenes_in(page_of(Scene("", "", "/?preset=xor-curve", {"degree": [1, 2], "terms": ["all", "products"]})))
    assert scene["choices"] == [
        {"label": "Degree", "options": ["1", "2"], "chosen": 1},
        {"label": "Terms", "options": ["All", "Products"], "chosen": 0},
    ]
    found = [
        re.search(r"can't converge|after \d+ updates", screen["pictures"][0]["told"]["sentence"])[0]
        for screen in screens_of(scene)
    ]
    assert found == ["can't converge", "can't converge", "after 25 updates", "after 17 updates"]


@pytest.mark.parametrize(
    "links",
    [
        ("/?preset=credit-approval", "/?preset=digits"),
        ("/steps?preset=three-irises", "/steps?preset=circles-curve"),
    ],
)
def test_two_heavy_scenes_are_under_7_megabytes(links):
    assert len(page_of(*(Scene("", "", link) for link in links)).encode()) < 7e6


def test_a_page_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(export, "MAX_PACKED_BYTES", 100)
    with pytest.raises(InputError, match="By scene 1 the file is past the limit"):
        page_of(Scene("", "", "/?preset=xor"))


# The command


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(START + 'link = "/?preset=xor&dataset=file&test-size=0&scale=none"')
    (tmp_path / "bad.toml").write_text(START)
    (tmp_path / "and.csv").write_text("a,b,class\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n")
    return tmp_path


def command(*arguments):
    return CliRunner().invoke(plaviz, ["lesson", *arguments], catch_exceptions=False)


def test_the_command_takes_a_file_and_a_table(folder):
    result = command("mine.toml", "--table", "and.csv")
    assert (result.exit_code, result.stdout.startswith("Wrote mine.html: 2 scenes, ")) == (0, True)
    (screen,) = screens_of(scenes_in((folder / "mine.html").read_text(encoding="utf-8"))[1])
    assert "converged after 11 updates" in screen["pictures"][0]["told"]["sentence"]


@pytest.mark.parametrize("name", [*COURSE, "course"])
def test_the_command_takes_the_names_of_the_course(name, folder, monkeypatch):
    monkeypatch.setattr("plaviz.cli.lesson.lesson_file", lambda lesson, *_: lesson.title)
    assert command(name, "-o", "week.html").exit_code == 0
    assert (folder / "week.html").read_text(encoding="utf-8") == shipped_lesson(name).title


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["perceptorn"], "is not a file, one of the course's lessons (perceptron, proof,"),
        (["."], "is not a file"),
        (["bad.toml"], "Scene 2, “Second” has no link"),
        (["and.csv"], "isn't valid TOML"),
        (["mine.toml"], "Scene 2, “Second”: "),
        (["mine.toml", "--table", "lost.csv"], "lost.csv can't be read"),
        (["mine.toml", "-o", "./mine.toml"], "would overwrite the lesson"),
        (["mine.toml", "--table", "and.csv", "-o", "and.csv"], "would overwrite the table"),
        (["pocket", "-o", "pocket.pdf"], "name it “pocket.html”. For a PDF, open it in a browser"),
        (["mine.toml", "--table", "and.csv", "-o", "nowhere/a.html"], "can't be written"),
    ],
)
def test_bad_input_exits_with_2_and_changes_no_file(arguments, cause, folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = command(*arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_formula_that_is_not_understood_has_its_cause():
    scene = Scene("", r"Fine: $x^2$. Not: $\foo x$.", "/", answer="$$x^$$")
    assert scene.formula_faults == [
        r"The formula “\foo x” is shown as typed: the command \foo is unknown.",
        "The formula “x^” is shown as typed: a brace or a command's argument is missing.",
    ]


def test_the_stored_lesson_of_format_2_opens_whole():
    content = (Path(__file__).parents[1] / "stored/lesson-format-2.toml").read_bytes()
    stored, lesson = tomllib.loads(content.decode()), read_lesson(content)
    assert (stored["plaviz_lesson"], read_lesson(write_lesson(lesson).encode())) == (2, lesson)
    for written, scene in zip(stored["scene"], lesson.scenes, strict=True):
        assert {key: getattr(scene, key) for key in written} == written
        assert scene.view.picture == written["focus"]


def test_a_scene_without_a_link_has_words_alone_but_an_empty_link_is_still_the_first_screen():
    lesson = read_lesson(b'plaviz_lesson = 2\n[[scene]]\nsay = "Today"\n[[scene]]\nlink = ""')
    assert [scene.link for scene in lesson.scenes] == ["", "/"]
    blank = lesson.with_scenes([*lesson.scenes, Scene("", "", "")])
    assert read_lesson(write_lesson(blank).encode()) == blank
