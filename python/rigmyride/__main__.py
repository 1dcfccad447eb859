import os
import subprocess
import sys

from ._command import executable


def main() -> None:
    line = [executable(), *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.run(line, check=False).returncode)
    os.execv(line[0], line)


if __name__ == "__main__":
    main()
