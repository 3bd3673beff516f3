"""Small pictures of every kind of chart, and of what is none, painted fresh for the layout network."""
