"""Compile Python source for the interpreter that runs this, which must be the browser's."""

import py_compile
import tempfile
from pathlib import Path


def compiled(name: str, source: bytes, *, docstrings: bool = True) -> bytes:
    """The content of a .pyc file that is never checked against its source."""
    with tempfile.TemporaryDirectory() as folder:
        module, result = Path(folder, "module.py"), Path(folder, "module.pyc")
        module.write_bytes(source)
        py_compile.compile(
            str(module),
            str(result),
            dfile=name,
            doraise=True,
            optimize=0 if docstrings else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        return result.read_bytes()
