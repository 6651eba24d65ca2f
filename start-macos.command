#!/bin/sh
# Double-click to start Tilesight on macOS, open to the phones on your Wi-Fi.
cd "$(dirname "$0")" || exit 1
# python.org's and Homebrew's, which need not be on the PATH.
for folder in /Library/Frameworks/Python.framework/Versions/*/bin /opt/homebrew/bin; do
    PATH="$PATH:$folder"
done

find_python() {
    for name in python3.15 python3.14 python3.13 python3.12 python3.11 python3; do
        python=$(command -v "$name") || continue
        # Apple's own is too old, or only an offer to download the developer tools.
        [ "$python" != /usr/bin/python3 ] && "$python" -c "" 2>/dev/null && return
    done
    return 1
}

if find_python; then
    "$python" start.py --phone "$@" && exit
else
    cat tilesight/i18n/locales/*/needs-python.txt
fi
echo "[Enter]"
read -r _
