"""A run as a script in plain pandas and scikit-learn. Users' text goes in only through repr, so it stays text."""

from plaviz.export.sklearn_script.script import sklearn_script

__all__ = ["sklearn_script"]
