"""The chart generator, and the training of the networks in `models/`."""
