"""Runs a command under the limits of an ordinary user, even where the tests are run by root."""

import os

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] * _IS_ROOT
