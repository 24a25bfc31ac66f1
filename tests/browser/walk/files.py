"""The files that the walk opens."""

GOOD = {
    "fruit.csv": "mass,colour,firmness,fruit\n"
    + "".join(
        f"{100 + 7 * i % 41 + 30 * (i % 2)},{('red', 'green', '')[i % 3]},{i * i % 17 / 4},"
        f"{('apple', 'melon')[i % 2]}\n"
        for i in range(60)
    ),
    "rents.csv": "area,floor,rent\n"
    + "".join(
        f"{30 + 13 * i % 70},{i % 5},{9.5 * (30 + 13 * i % 70) + i * i % 53}\n" for i in range(48)
    ),
}
BAD = {
    "empty.csv": b"",
    "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "cut.xlsx": b"PK\x03\x04" + bytes(40),
    "cut.pyml": b'{"format": "pyml-scene", "version": 1, "scene": {',
    "notes.md": b"No title, and no steps.",
}


def cells_of(target):
    """The good file that has this column, as the page's reader hands it to Python."""
    (text,) = (text for text in GOOD.values() if target in text.split("\n")[0].split(","))
    return {"text": text.strip().replace(",", "\t"), "separator": "\t", "encoding": "UTF-8"}
