"""From a table to the features of a classification problem."""
