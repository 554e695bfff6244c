import sys


class Progress:
    """A bar on a terminal. In a log, a line for each tenth."""

    def __init__(self, total: int) -> None:
        self._total, self._shown = total, 0

    def __call__(self, done: int) -> None:
        steps = 40 if sys.stderr.isatty() else 10
        step = steps * done // max(1, self._total)
        if step != self._shown:
            self._shown = step
            bar = f"\r[{'#' * step:<40}] " if sys.stderr.isatty() else ""
            print(
                f"{bar}{done} of {self._total}",
                end="" if bar and done < self._total else "\n",
                file=sys.stderr,
            )
