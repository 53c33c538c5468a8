"""The perceptron and the pocket algorithm side by side."""
