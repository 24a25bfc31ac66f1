import json

import pytest

from pyml import cli


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != cli.RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_export_replaces_the_last_release_and_leaves_other_files(tmp_path):
    first = {"index.html": "1", "assets/a.js": "a", "lessons/edited.md": "as shipped"}
    second = {"index.html": "2", "assets/b.js": "b"}
    own = {"lessons/own.md": "mine", "lessons/edited.md": "reworded"}
    cli.export(write(tmp_path / "first", first), tmp_path / "www")
    write(tmp_path / "www", own)
    assert cli.export(write(tmp_path / "second", second), tmp_path / "www") == []
    assert read(tmp_path / "www") == second | own


def test_export_overwrites_another_s_file_only_when_forced_and_says_so(
    tmp_path, monkeypatch, capsys
):
    files = {"index.html": "pyml", "sw.js": "worker"}
    monkeypatch.setattr(cli, "SITE", write(tmp_path / "site", files))
    folder = write(tmp_path / "www", {"index.html": "my course"})
    with pytest.raises(SystemExit, match=r"Nothing was written.*index\.html.*--force"):
        cli.main(["export", str(folder)])
    assert read(folder) == {"index.html": "my course"}
    cli.main(["export", str(folder), "--force"])
    assert read(folder) == files
    assert "Overwrote index.html" in capsys.readouterr().out


def test_export_deletes_nothing_outside_its_folder(tmp_path):
    site = write(tmp_path / "site", {"index.html": "1"})
    cli.export(site, tmp_path / "www")
    record = tmp_path / "www" / cli.RECORD
    record.write_text(
        json.dumps({"../site/index.html": json.loads(record.read_text())["index.html"]})
    )
    cli.export(site, tmp_path / "www")
    assert read(site) == {"index.html": "1"}


def test_export_to_a_file_and_a_copy_with_no_site_are_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "SITE", tmp_path / "site")
    with pytest.raises(SystemExit, match=r"python build\.py serve"):
        cli.main(["serve"])
    write(tmp_path, {"site/index.html": "1", "notes.txt": "mine"})
    with pytest.raises(SystemExit, match="Choose another folder"):
        cli.main(["export", str(tmp_path / "notes.txt")])
