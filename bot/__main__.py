"""`python -m bot` is `momentum-bot`."""

import sys

from bot.cli import main

sys.exit(main())
