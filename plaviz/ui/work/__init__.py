"""Long work, and the order in which visitors are served."""
