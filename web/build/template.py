"""Turn index.html into the built page."""

import re

from web.build.commands import BuildError

_ASSETS_MARK = "<!-- assets -->"
_UNBUILT = re.compile(r"<!-- unbuilt -->.*?<!-- /unbuilt -->", re.DOTALL)


def fill_template(template: str, tags: list[str]) -> str:
    """The page with its assets, and without the message for someone who opens it unbuilt."""
    if _ASSETS_MARK not in template:
        raise BuildError(f"index.html has no {_ASSETS_MARK}. Put that comment in its <head>.")
    return _UNBUILT.sub("", template).replace(_ASSETS_MARK, "\n    ".join(tags))
