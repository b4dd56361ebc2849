"""The ``urlens`` command."""

import signal
import sys

from urlens import _native


def main() -> int:
    # Python's handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["urlens", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
