"""`python -m tilesight` is the `tilesight` command."""

from tilesight.cli import main

raise SystemExit(main())
