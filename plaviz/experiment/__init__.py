"""From Settings to a Result: one run, folds and repeats. This joins data/ and learn/."""
