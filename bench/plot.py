"""plot.py PAGE IMAGE: draws the page's main figures, each a median with its range."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import]

MADANG, NAKAMA, BASELINE = "#1f7a5c", "#c8741e", "#9aa0a6"
WALKERS = ["matches", "field", "crowd"]


@dataclass
class Panel:
    title: str
    groups: list[str]
    # Each is a name, a colour, and the first cell of its row in the page.
    series: list[tuple[str, str, str]]


PANELS = [
    Panel(
        "CPU for each player and second, µs\n(less is better)",
        WALKERS,
        [
            ("socket floor", BASELINE, "Socket floor's CPU, µs"),
            ("Madang", MADANG, "Room's CPU, µs"),
            ("Nakama", NAKAMA, "Nakama's CPU, µs"),
        ],
    ),
    Panel(
        "Bytes for each player and second\n(less is better)",
        WALKERS,
        [("Madang", MADANG, "Bytes"), ("Nakama", NAKAMA, "Nakama's bytes")],
    ),
    Panel(
        "Turn-ins a second\n(more is better)",
        ["turn-in"],
        [
            ("pgbench", BASELINE, "pgbench"),
            ("Madang", MADANG, "Madang"),
            ("Nakama", NAKAMA, "Nakama"),
        ],
    ),
]


def read_row(page: str, label: str) -> list[list[float]]:
    """Reads each "1,057 (1,054–1,061)" as the median, the lowest and the highest."""
    (row,) = (line for line in page.splitlines() if line.startswith(f"| {label} |"))
    cells = re.findall(r"([\d.]+) \(([\d.]+)–([\d.]+)\)", row.replace(",", ""))
    return [[float(number) for number in cell] for cell in cells]


def main(page_path: str, image_path: str) -> None:
    page = Path(page_path).read_text(encoding="utf-8")
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    for axes, panel in zip(figure.subplots(1, 3), PANELS, strict=True):
        width = 0.8 / len(panel.series)
        for index, (name, colour, label) in enumerate(panel.series):
            cells = read_row(page, label)[: len(panel.groups)]
            bars = axes.bar(
                [group - 0.4 + width * (index + 0.5) for group in range(len(cells))],
                [median for median, _, _ in cells],
                width * 0.92,
                yerr=list(zip(*((mid - low, high - mid) for mid, low, high in cells), strict=True)),
                color=colour,
                label=name,
            )
            axes.bar_label(bars, [f"{median:,.0f}" for median, _, _ in cells], fontsize=8)
        axes.set_title(panel.title, fontsize=10)
        axes.set_xticks(range(len(panel.groups)), panel.groups)
        axes.margins(y=0.22)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="upper center", ncols=3, fontsize=8, frameon=False, columnspacing=0.8)
    figure.savefig(image_path, dpi=100)


if __name__ == "__main__":
    main(*sys.argv[1:])
