"""Plotly figures, as plain dictionaries: building plotly.py objects takes longer than training."""
