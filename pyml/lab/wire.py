"""How the page's calls reach Python, and the answers get back.

A value crosses as JSON text, with its arrays beside it in a list of buffers. In the text, an
array's place is held by an object that gives its index. web/src/python/wire.js is the other end.
"""

import json
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml import progress

# Starts with NUL, so that a column's or a class's name is not mistaken for it.
ARRAY_KEY = "\0array"
_SECONDS_BETWEEN_REPORTS = 0.05

Encoded = tuple[str, list[NDArray[Any]]]


def answer(
    requests: Mapping[str, Callable[..., object]],
    name: str,
    text: str,
    buffers: Sequence[memoryview],
    report: Callable[[float], None],
) -> Encoded:
    """Run one request. The reply is {"result": …} or {"error": {kind, message, traceback}}."""
    try:
        with progress.watch(_throttled(report)):
            result = requests[name](**decode(text, buffers))
        return encode({"result": result})
    except Exception as error:
        kind, trace = type(error).__name__, traceback.format_exc()
        return encode({"error": {"kind": kind, "message": str(error), "traceback": trace}})


def decode(text: str, buffers: Sequence[memoryview]) -> Any:
    def restore(item: dict[str, Any]) -> object:
        return np.asarray(buffers[item[ARRAY_KEY]]) if ARRAY_KEY in item else item

    return json.loads(text, object_hook=restore if buffers else None)


def encode(value: object) -> Encoded:
    """Arrays of numbers cross flat, in row order. Outside them, NaN and infinity become null."""
    arrays: list[NDArray[Any]] = []

    def replace(item: object) -> object:
        if not isinstance(item, np.ndarray | np.generic):
            raise TypeError(f"A {type(item).__name__} cannot be sent to the page.")
        if item.ndim == 0 or item.dtype.kind not in "biuf":
            return item.tolist()
        arrays.append(_as_typed_array(np.asarray(item)))
        return {ARRAY_KEY: len(arrays) - 1}

    text = json.dumps(value, default=replace)
    if "NaN" in text or "Infinity" in text:
        # Python writes these bare words, which are not JSON. Its parser can tell them from strings.
        text = json.dumps(json.loads(text, parse_constant=lambda _: None))
    return text, arrays


def _as_typed_array(array: NDArray[Any]) -> NDArray[Any]:
    """The same numbers as float64, float32, int32 or uint8, which the page has types for."""
    if array.dtype.kind == "f":
        dtype = "float32" if array.itemsize <= 4 else "float64"
    elif array.dtype.kind in "bu" and array.itemsize == 1:
        dtype = "uint8"
    else:
        dtype = "int32"
    flat = np.ascontiguousarray(array, dtype).ravel()
    if dtype == "int32" and array.dtype != dtype and (flat != array.ravel()).any():
        raise OverflowError("These integers do not fit in 32 bits. Send them as floats.")
    return flat


def _throttled(report: Callable[[float], None]) -> Callable[[float], None]:
    """Pass on about 20 reports a second, and none at all from a request that is quickly done."""
    last = time.monotonic()

    def listener(share: float) -> None:
        nonlocal last
        if (now := time.monotonic()) - last >= _SECONDS_BETWEEN_REPORTS:
            last = now
            report(float(share))

    return listener
