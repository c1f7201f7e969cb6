#!/usr/bin/env python
from foodsite.cli import main

if __name__ == "__main__":
    main()
