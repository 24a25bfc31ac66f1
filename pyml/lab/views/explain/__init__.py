"""Explain: one prediction, worked out with the model's formula and the data's numbers.

Each family of models has a function from a `Case` to a `Working`, whose result is reached by the
arithmetic that it shows. The tests hold that result against `predict` and `predict_proba`.
"""
