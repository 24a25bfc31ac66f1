import os

import pytest

from web.build import stamps


class Copying:
    """A step that copies one file of a folder, and counts its runs."""

    def __init__(self, root):
        self.folder, self.output, self.runs = root / "sources", root / "out" / "copy.txt", 0
        self.source = stamps.emptied(self.folder) / "a.txt"
        self.source.write_text("one")

    def run(self, afterwards=lambda: None):
        def copy():
            self.runs += 1
            self.output.write_text(self.source.read_text())
            afterwards()

        stamps.step("Copying", copy, inputs=[self.folder], outputs=[self.output])


@pytest.fixture
def done(tmp_path, monkeypatch):
    monkeypatch.setattr(stamps, "STAMPS", tmp_path / "stamps")
    copying = Copying(tmp_path)
    copying.run()
    return copying


def test_dates_and_bytecode_caches_are_not_changes(done):
    os.utime(done.source, (0, 0))
    (stamps.emptied(done.folder / "__pycache__") / "a.pyc").write_text("cache")
    done.run()
    assert done.runs == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda step: step.source.write_text("two"),
        lambda step: (step.folder / "b.txt").touch(),
        lambda step: step.output.unlink(),
        lambda step: step.output.write_text("edited"),
    ],
    ids=["edited input", "new input", "deleted output", "edited output"],
)
def test_change_runs_the_step_once_more(done, change):
    change(done)
    done.run()
    done.run()
    assert done.runs == 2
    assert done.output.read_text() == done.source.read_text()


def test_interrupted_step_leaves_no_stamp(done):
    def interrupt():
        raise KeyboardInterrupt

    done.source.write_text("two")
    with pytest.raises(KeyboardInterrupt):
        done.run(interrupt)
    assert not list(stamps.STAMPS.iterdir())


def test_input_saved_during_the_step_runs_it_again(done):
    done.source.write_text("two")
    done.run(lambda: done.source.write_text("three"))
    done.run()
    assert done.output.read_text() == "three"


def test_renaming_a_file_changes_the_digest_of_its_folder(done):
    before = stamps.digest([done.folder])
    done.source.rename(done.folder / "b.txt")
    assert stamps.digest([done.folder]) != before
