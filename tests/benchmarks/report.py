"""Figures as Markdown tables."""

from statistics import geometric_mean


def print_table(caption, columns, rows):
    print(f"\n{caption}\n")
    for cells in (columns, ["---"] * len(columns)):
        print("|", " | ".join(cells), "|")
    for cells in rows:
        print("|", " | ".join([*cells, *[""] * (len(columns) - len(cells))]), "|", flush=True)


def figure(value):
    """Three significant digits, with no exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def speed_up(ratio):
    return f"{ratio:.2f}×" if ratio < 1 else f"{ratio:.1f}×"


def mean_speed_up(ratios):
    return f"**{speed_up(geometric_mean(ratios))}**"
