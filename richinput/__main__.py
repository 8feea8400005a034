import sys

from richinput.cli import main

sys.exit(main())
