"""Views: functions from a scene to a figure, which the page draws under the stage.

Every module here is searched for `@view` functions. docs/views.md shows how to write one.
"""

from pyml.lab.views.context import Context, pick
from pyml.lab.views.figure import Action, Figure, Overlay, Panel, Steps
from pyml.lab.views.marks import (
    Band,
    Bars,
    Heat,
    Labels,
    Line,
    Mark,
    Points,
    Rects,
    Rule,
    Segments,
    Shape,
)
from pyml.lab.views.panels import (
    Axis,
    Chart,
    Column,
    Formula,
    Table,
    Text,
    Thumbnail,
    Thumbnails,
    tex_text,
)
from pyml.lab.views.registry import view

__all__ = [
    "Action",
    "Axis",
    "Band",
    "Bars",
    "Chart",
    "Column",
    "Context",
    "Figure",
    "Formula",
    "Heat",
    "Labels",
    "Line",
    "Mark",
    "Overlay",
    "Panel",
    "Points",
    "Rects",
    "Rule",
    "Segments",
    "Shape",
    "Steps",
    "Table",
    "Text",
    "Thumbnail",
    "Thumbnails",
    "pick",
    "tex_text",
    "view",
]
