"""Ties the lives of processes to their parent's, so that none is left however the parent ends."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from multiprocessing import parent_process

if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_void_p

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x0101
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", c_int64 * 2),
            ("flags", c_uint32),
            ("scheduling", c_size_t * 4),
            ("classes", c_uint32 * 2),
            ("io", c_int64 * 6),
            ("memory", c_size_t * 4),
        )

    class ProcessTree:
        """A child and all that it starts, as a job that Windows ends when its handle is closed."""

        def __init__(self, pid: int) -> None:
            self._job = c_void_p(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            process = c_void_p(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            job, self._job = self._job, c_void_p()
            _kernel.CloseHandle(job)

    def lead_a_tree() -> None:
        """On Windows the parent's job object ends the tree, so the child does nothing."""

else:

    class ProcessTree:
        """A child that leads a process group, and all that it starts."""

        def __init__(self, pid: int) -> None:
            self._pid = pid

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)

    def lead_a_tree() -> None:
        """In a child of ``multiprocessing``: start a group that is killed when the parent dies.

        A shell waits for that, because a thread could not run while the child is in a long C call.
        """
        os.setsid()
        if parent := parent_process():
            guard = ["/bin/sh", "-c", "read _; kill -KILL 0"]
            subprocess.Popen(guard, stdin=parent.sentinel, cwd="/")
