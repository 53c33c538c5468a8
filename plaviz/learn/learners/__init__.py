"""One file for each learner, with all that is its own. ../models.py lists them."""
