@echo off
rem Double-click to start Tilesight on Windows, open to the phones on your Wi-Fi.
rem Unlike cd, pushd also enters a folder on the network.
pushd "%~dp0"
rem A double-click inside the ZIP file extracts this file alone.
if not exist start.py goto packed
rem Python's install manager may first download Python, which takes a while.
echo Python...
set "python=py -3"
%python% -c "" >nul 2>nul || set "python=python"
%python% -c "" || goto missing
%python% start.py --phone %* || pause
goto end

:packed
echo Unpack the ZIP file first.
echo Bitte erst die ZIP-Datei entpacken.
echo Nejprve rozbalte soubor ZIP.
echo Descomprime primero el archivo ZIP.
echo Extrayez d'abord le fichier ZIP.
echo Estrai prima il file ZIP.
echo Pak eerst het ZIP-bestand uit.
echo Najpierw rozpakuj plik ZIP.
pause
goto end

:missing
chcp 65001 >nul
for /d %%l in (tilesight\i18n\locales\*) do type "%%l\needs-python.txt"
pause

:end
popd
