"""Prints the Python to measure with: this one, unless it was built without optimisations, as pyenv's are.

Such a build takes about a fifth more CPU for a move than a distribution's, or than the container image's.
"""

import subprocess
import sys
import sysconfig
from pathlib import Path

_SYSTEM = Path("/usr/bin/python3")
_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"


def fastest() -> str:
    optimised = "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")
    if optimised or not _SYSTEM.exists() or subprocess.run([_SYSTEM, "-c", _NEW_ENOUGH]).returncode:
        return sys.executable
    return str(_SYSTEM)


if __name__ == "__main__":
    print(fastest())
