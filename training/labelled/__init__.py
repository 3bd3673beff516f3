"""A labelled data set: real tables, each drawn honestly and with every misleader that applies to it."""
