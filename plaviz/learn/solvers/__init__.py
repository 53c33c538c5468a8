"""Finding the optimum of an objective, whatever the features' units, and checking that it is one."""
