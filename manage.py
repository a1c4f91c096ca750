#!/usr/bin/env python3
"""Django's command line. `docs/commands.md` lists this project's own commands."""

import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("letterboxed: This Python is too old. Use Python 3.11 or later.")

    from config.cli import main

    main(sets_up=False)
