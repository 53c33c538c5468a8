"""The largest inputs that plaviz accepts. Each is checked before the memory for it is taken."""

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_ROWS = 1_000_000
MAX_LINES = 3_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 60_000_000  # MNIST has 55 million
MAX_MAPPED_FEATURES = 50_000
MAX_CLASSES = 20  # that are learned at once

# A score multiplies two values and adds up millions of such products, which must stay below 1e308.
MAX_MAGNITUDE = 1e100
