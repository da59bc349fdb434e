import os
import shutil

import pytest


def program(name):
    """The path of a program that a test needs. Only CI must have them all."""
    if path := shutil.which(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI skips nothing")
    pytest.skip(f"{name} is not installed")
