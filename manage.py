#!/usr/bin/env python3
"""The `swapsite` command, under the name that Django developers expect."""

from swapsite.cli.main import main

if __name__ == "__main__":
    main()
