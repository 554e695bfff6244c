"""Each benchmark imports this first. It starts the benchmark again with the Python in .venv."""

import os
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
sys.path[:0] = [ROOT, os.path.join(ROOT, "bin")]

import bootstrap  # noqa: E402

if os.path.realpath(sys.prefix) != os.path.realpath(bootstrap.VENV):
    bootstrap.run("test", "python", sys.argv)
