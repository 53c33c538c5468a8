"""Checking a student's perceptron or pocket against the rule."""
