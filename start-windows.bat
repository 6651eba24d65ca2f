@echo off
rem Double-click to start Tilesight on Windows, open to the phones on your Wi-Fi.
cd /d "%~dp0"
where py >nul 2>nul
if %errorlevel%==0 (py -3 start.py --phone %*) else (python start.py --phone %*)
if errorlevel 1 (
    echo.
    echo Tilesight stopped. If Python is missing, get it from https://www.python.org/downloads/
    pause
)
