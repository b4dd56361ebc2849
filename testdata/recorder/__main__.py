"""Makes the folder runnable: `python3 testdata/recorder COMMAND`."""

import sys

from urlens_recorder.cli import main

sys.exit(main())
