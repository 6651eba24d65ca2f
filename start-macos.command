#!/bin/sh
# Double-click to start Tilesight on macOS, open to the phones on your Wi-Fi.
cd "$(dirname "$0")" || exit 1
if ! python3 start.py --phone "$@"; then
    echo "Tilesight stopped. If Python is missing, get it from https://www.python.org/downloads/"
    echo "Press Return to close."
    read -r _
fi
