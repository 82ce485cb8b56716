"""Lets worker processes start in a working folder that may not be entered, or has been deleted."""

import os
from multiprocessing import spawn
from types import SimpleNamespace
from typing import Any


def let_workers_inherit_it() -> None:
    """``multiprocessing`` asks for the folder's path, and has each new process enter it again.

    It has no option to leave that out. Moving to another folder would misread relative paths.
    """

    def without_the_folder(name: str) -> dict[str, Any]:
        return {key: value for key, value in preparation(name).items() if key != "dir"}

    preparation = spawn.get_preparation_data
    vars(spawn).update(
        get_preparation_data=without_the_folder, os=SimpleNamespace(**vars(os) | {"getcwd": str})
    )
