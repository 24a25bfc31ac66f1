"""Put the built site in the wheel as `pyml/_site`, so that installing the wheel needs no Node."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # A checkout has `python build.py serve`.
            return
        # pip isolates this process through these, which would also hide the build's own packages.
        isolating = ("PYTHONPATH", "PYTHONNOUSERSITE")
        env = {name: value for name, value in os.environ.items() if name not in isolating}
        if subprocess.run([sys.executable, "build.py"], cwd=self.root, env=env).returncode:
            sys.exit("The site was not built. To leave it out, set HATCH_BUILD_NO_HOOKS=1.")
        build_data["force_include"][str(Path(self.root, "dist"))] = "pyml/_site"
