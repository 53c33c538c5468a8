"""What the first release gave for every preset and a spread of links. Later ones may add keys, but change no bit."""

import json
from pathlib import Path

import pytest

import plaviz
from plaviz.experiment.evaluation import evaluate
from plaviz.experiment.run import Runner
from plaviz.links import link_parameters, read_link

STORED = json.loads((Path(__file__).parent / "stored" / "results-1.0.json").read_text(encoding="utf-8"))


def settings_of(query):
    link = read_link(link_parameters(f"?{query}"))
    assert link.complaints == ()
    return link.settings


@pytest.mark.parametrize("query", STORED["run"])
def test_a_run_is_as_released(query):
    found = plaviz.run(settings_of(query)).to_dict()
    assert {key: found[key] for key in STORED["run"][query]} == STORED["run"][query]


@pytest.mark.parametrize("query", STORED["evaluate"])
def test_an_evaluation_is_as_released(query):
    found = evaluate(Runner(), settings_of(query)).to_dict()
    assert {key: found[key] for key in STORED["evaluate"][query]} == STORED["evaluate"][query]
