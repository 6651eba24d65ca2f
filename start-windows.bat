@echo off
rem Double-click to start Tilesight on Windows, open to the phones on your Wi-Fi.
rem Unlike cd, pushd also enters a folder on the network.
pushd "%~dp0"
rem A double-click inside the ZIP file extracts this file alone.
if not exist start.py goto packed
rem Python's install manager may first download Python, which takes a while.
echo Looking for Python / Suche Python / Hledam Python...
set "python=py -3"
%python% -c "" >nul 2>nul || set "python=python"
%python% -c "" || goto missing
%python% start.py --phone %* || pause
goto end

:packed
echo Unpack the ZIP file first / Bitte erst die ZIP-Datei entpacken / Nejprve rozbalte soubor ZIP
pause
goto end

:missing
echo Python is missing / Python fehlt / Python nenalezen: https://www.python.org/downloads/
pause

:end
popd
