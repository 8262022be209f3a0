"""Measurements. Each module runs by itself, as `python -m benchmarks.turns`, and prints its figures."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"
