"""One module per plotting tool. Each draws a `Spec`, and `render` chooses among them."""
