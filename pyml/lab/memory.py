"""Telling a lack of memory from a model's refusal."""


def is_out_of_memory(error: Exception) -> bool:
    """NumPy raises a ValueError for an array too large to address: in the browser, 2 GB."""
    return isinstance(error, MemoryError) or "array is too big" in str(error)
