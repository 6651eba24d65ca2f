"""Checks our scripts and styles, bar those in exempt-scripts.txt: Biome for all, tsc for all but tests.

python .ci/scripts.py [--fix]
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / "node_modules"
EXEMPT = set((ROOT / ".ci" / "exempt-scripts.txt").read_text("utf-8").splitlines())


def install_tools() -> None:
    def installed(name: str) -> str | None:
        manifest = TOOLS / name / "package.json"
        return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None

    pins = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    if any(installed(name) != version for name, version in pins.items()):
        subprocess.run([shutil.which("npm") or "npm", "install", "--prefer-offline"], cwd=ROOT, check=True)


def checked_files(root: Path) -> list[str]:
    """Those not yet committed too."""
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.js", "*.mjs", "*.css"]
    names = subprocess.check_output(command, cwd=root, text=True).splitlines()
    return [name for name in names if name not in EXEMPT and (root / name).exists()]


def style_faults(root: Path, *, fix: bool = False) -> str:
    options = ["--error-on-warnings", "--colors=off", *["--write"] * fix]
    return faults_of("@biomejs/biome/bin/biome", "check", *options, *checked_files(root), root=root)


def type_faults(root: Path) -> str:
    """tsc reads the exempt scripts too, for what they export; its remarks on them are left out."""
    remarks = re.split(
        r"^(?=\S)", faults_of("typescript/bin/tsc", "--pretty", "false", root=root), flags=re.M
    )
    return "".join(remark for remark in remarks if remark.partition("(")[0] not in EXEMPT)


def faults_of(tool: str, *arguments: str, root: Path) -> str:
    command = ["node", str(TOOLS / tool), *arguments]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)
    return (done.stdout + done.stderr or f"{tool} failed") if done.returncode else ""


def main(arguments: list[str]) -> int:
    install_tools()
    faults = style_faults(ROOT, fix="--fix" in arguments) + type_faults(ROOT)
    print(faults or f"No fault in {len(checked_files(ROOT))} scripts and styles.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
