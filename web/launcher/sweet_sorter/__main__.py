"""`python -m sweet_sorter`, for where the `sweet-sorter` script is not on the path."""

import sys

from . import main

if __name__ == "__main__":
    sys.exit(main())
