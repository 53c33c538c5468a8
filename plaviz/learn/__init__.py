"""Arrays in, arrays out. A learner yields weights, and what comes after it knows no learning rule."""
