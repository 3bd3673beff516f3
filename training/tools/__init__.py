"""One module per plotting tool. Each draws a `Spec`."""
