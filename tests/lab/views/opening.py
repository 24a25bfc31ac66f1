"""Open a view as the page does."""

from pyml.lab.views.registry import all_views
from pyml.lab.views.running import advance
from pyml.lab.workbench import Workbench, collecting
from tests.lab.scenes import WINDOW

VIEWS = {view.name: view for view in all_views()}


def reply_of(name, scene, bench=None, run=None, **options):
    module = VIEWS[name].listing()["module"]
    with collecting():
        return advance(bench or Workbench(), scene, WINDOW, module, name, options, run)


def figure_of(name, scene, bench=None, **options):
    reply = reply_of(name, scene, bench, **options)
    assert reply["refusal"] is None
    return reply["figure"]


def columns_of(table):
    return {column["name"]: column["values"] for column in table["columns"]}


def marks_of(chart, kind):
    return [mark for mark in chart["marks"] if mark["kind"] == kind]
