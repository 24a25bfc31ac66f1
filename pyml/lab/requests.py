"""How the page's calls find their function.

The request "stage.fit" is the function `fit` of `pyml.lab.stage`, which is imported when first
needed. Its first argument is the worker's `Workbench`, and the rest come from the page by name. A
`ValueError` carries a sentence for the user.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyml.lab.stage  # noqa: F401  # every visit needs it, so it loads with the interpreter
from pyml.lab.workbench import Workbench, collecting


class Requests(dict[str, Callable[..., Any]]):
    def __init__(self) -> None:
        self.bench = Workbench()

    def __missing__(self, name: str) -> Callable[..., Any]:
        module, _, function = name.rpartition(".")
        handle = getattr(import_module(f"pyml.lab.{module}"), function)

        def request(**arguments: Any) -> Any:
            with collecting():  # a request that wants to show warnings collects them itself
                return handle(self.bench, **arguments)

        self[name] = request
        return request


REQUESTS = Requests()
