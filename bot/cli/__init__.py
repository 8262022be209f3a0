"""The `hunch` command."""

import os
import sys


def main() -> None:
    # The matrices are too small for BLAS threads to pay, and this must be set before numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from bot.cli.app import app
    from bot.errors import HunchError

    try:
        app()
    except HunchError as error:
        sys.exit(f"hunch: {error}")
