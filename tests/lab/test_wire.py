import json
from array import array
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from pyml import progress
from pyml.lab import wire


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def ask(request, report=None, **arguments):
    text, _ = wire.answer({"it": request}, "it", json.dumps(arguments), [], report)
    return strict_json(text)


def test_buffers_become_arrays_of_their_own_type_wherever_they_are():
    text = json.dumps({"a": [{wire.ARRAY_KEY: 1}], "b": {wire.ARRAY_KEY: 0}})
    value = wire.decode(text, [memoryview(array("d", [0.5, 2])), memoryview(array("B", [7]))])
    np.testing.assert_array_equal(value["b"], np.array([0.5, 2]), strict=True)
    np.testing.assert_array_equal(value["a"][0], np.array([7], np.uint8), strict=True)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("float64", "float64"),
        (">f8", "float64"),
        ("float32", "float32"),
        ("float16", "float32"),
        ("bool", "uint8"),
        ("uint8", "uint8"),
        ("int8", "int32"),
        ("uint16", "int32"),
        ("int64", "int32"),
    ],
)
def test_arrays_cross_flat_in_row_order_as_a_type_that_the_page_has(given, sent):
    _, [flat] = wire.encode(np.array([[1, 1, 0], [0, 1, 0]], given).T)
    np.testing.assert_array_equal(flat, np.array([1, 0, 1, 1, 0, 0], sent), strict=True)
    assert flat.flags.c_contiguous


def test_numpy_scalars_and_labels_are_plain_json():
    text, arrays = wire.encode(
        [np.int64(3), np.float32(0.5), np.True_, np.array(2), np.array(["a"])]
    )
    assert (text, arrays) == ('[3, 0.5, true, 2, ["a"]]', [])


def test_non_finite_numbers_become_null_except_in_arrays():
    value = [np.nan, {"x": -np.inf}, np.float32("inf"), "NaN", 0.1, np.array([np.nan])]
    text, [kept] = wire.encode(value)
    assert strict_json(text) == [None, {"x": None}, None, "NaN", 0.1, {wire.ARRAY_KEY: 0}]
    assert np.isnan(kept[0])


def test_request_gets_the_arguments_by_name():
    assert ask(lambda a, b: a - b, b=1, a=5) == {"result": 4}


def test_exception_is_described_in_the_reply():
    error = ask(lambda: 1 / 0)["error"]
    assert (error["kind"], error["message"]) == ("ZeroDivisionError", "division by zero")
    assert "test_wire.py" in error["traceback"]


@pytest.mark.parametrize(
    ("result", "words"),
    [({1, 2}, "A set cannot be sent"), (np.array([2**31], np.int64), "do not fit in 32 bits")],
)
def test_result_that_cannot_cross_is_an_error(result, words):
    assert words in ask(lambda: result)["error"]["message"]


def test_progress_is_reported_about_twenty_times_a_second(monkeypatch):
    milliseconds = count()
    monkeypatch.setattr(wire, "time", SimpleNamespace(monotonic=lambda: next(milliseconds) / 1000))
    shares = []
    ask(lambda: list(progress.each(range(1000))), shares.append)
    np.testing.assert_allclose(shares[:19], np.arange(1, 20) / 20, atol=0.02)
    assert len(shares) <= 20
