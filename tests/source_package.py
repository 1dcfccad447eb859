"""The Python package as it stands in python/, with the build's command."""

import importlib
import os
import sys

from conftest import BUILD, ROOT

os.environ.setdefault("RIGMYRIDE_COMMAND", str(BUILD / "rigmyride"))
sys.path.insert(0, str(ROOT / "python"))
rigmyride = importlib.import_module("rigmyride")
