"""The tab "truth": a model against the best possible, and the probability behind both."""
