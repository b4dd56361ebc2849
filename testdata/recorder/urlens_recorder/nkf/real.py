"""Asks the real nkf."""

import os
from collections.abc import Sequence

from ..process import FailedError, run

NKF = os.environ.get("URLENS_NKF") or "nkf"


def convert_each(flags: str, pieces: Sequence[bytes]) -> list[bytes]:
    """What nkf makes of each piece, with half-width katakana and MIME words left alone."""
    # The first line is blank so that no piece is taken for a byte order mark.
    written = run([NKF, "-x", "-m0", *flags.split()], b"\n" + b"\n".join(pieces)).stdout
    lines = written.split(b"\n")[1:]
    if len(lines) != len(pieces):
        raise FailedError(f"nkf {flags} gave {len(lines)} lines for {len(pieces)}")
    return lines
