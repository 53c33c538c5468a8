"""Long work: the worker processes, waiting for them, and the results that visitors share."""
