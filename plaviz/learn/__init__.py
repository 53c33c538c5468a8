"""The algorithms: arrays in, arrays out. Start reading at perceptron.py and pocket.py."""
