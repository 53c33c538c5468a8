"""From a table to the features of a two-class problem."""
