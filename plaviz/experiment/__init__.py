"""From Settings to trained models: one run, folds and repeats. This joins data/ and learn/."""
