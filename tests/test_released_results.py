"""What the first release gave for every preset and a spread of links. Later ones may add keys, but change no bit."""

import json
from pathlib import Path

import pytest
import sklearn
from packaging.version import Version

import plaviz
from plaviz.links import link_parameters, read_link
from tests.helpers import only_what_was_promised, without_one_class

STORED = json.loads((Path(__file__).parent / "stored" / "results-1.0.json").read_text(encoding="utf-8"))


def settings_of(query):
    link = read_link(link_parameters(f"?{query}"))
    assert link.complaints == ()
    return link.settings


def comparable(result):
    """The results were stored with scikit-learn 1.9. An older one's scaler can differ in the last bit."""
    is_older = Version(sklearn.__version__) < Version("1.9")
    return json.loads(json.dumps(result), parse_float=lambda text: f"{float(text):.11g}") if is_older else result


@pytest.mark.parametrize("query", STORED["run"])
def test_a_run_is_as_released(query):
    found = plaviz.run(settings_of(query)).to_dict()
    found["notes"] = list(without_one_class(found["notes"]))
    assert comparable(only_what_was_promised(found, STORED["run"][query])) == comparable(STORED["run"][query])


@pytest.mark.parametrize("query", STORED["evaluate"])
def test_an_evaluation_is_as_released(query):
    found = plaviz.evaluate(settings_of(query)).to_dict()
    assert only_what_was_promised(found, STORED["evaluate"][query]) == STORED["evaluate"][query]
