"""Line charts, as coordinates for templates/results/chart.html."""

from collections.abc import Sequence
from typing import Any

WIDTH, HEIGHT, LEFT, EDGE, ICON = 400, 170, 38, 10, 12


def lines(
    series: Sequence[Sequence[int]], *, from_zero: bool = True, marks: Sequence[tuple[int, str]] = ()
) -> dict[str, Any]:
    """`marks` puts an icon under a point."""
    values = [value for each in series for value in each]
    unit = 2 if max(values) < 100 else 20  # So that all three ticks are round numbers.
    low = 0 if from_zero else (min(values) - 1) // unit * unit
    high = -(-max(values) // unit) * unit or unit
    steps = max(1, len(series[0]) - 1)

    step = ICON if len(marks) * ICON > WIDTH else 1  # Crowded marks share places, and do not overlap.

    def x(index: int) -> int:
        return round(LEFT + (WIDTH - LEFT - EDGE) * index / steps)

    def y(value: float) -> int:
        return round(HEIGHT - (HEIGHT - EDGE) * (value - low) / (high - low))

    return {
        "lines": [" ".join(f"{x(index)},{y(value)}" for index, value in enumerate(each)) for each in series],
        "ends": [(x(len(each) - 1), y(each[-1])) for each in series],
        "ticks": [(y(value), value) for value in (low, (low + high) // 2, high)],
        "marks": list(
            dict.fromkeys((LEFT + (x(index) - LEFT) // step * step - 4, icon) for index, icon in marks)
        ),
    }
