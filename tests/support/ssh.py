"""The real OpenSSH client, with none of this machine's keys or settings."""

import shutil
import subprocess
from pathlib import Path

from tests.support.services import require
from tests.support.terminal import Terminal


def ssh_command(server, key=None, program="ssh"):
    options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=known_hosts", "LogLevel=ERROR"]
    options += [
        "IdentityAgent=none",
        "IdentitiesOnly=yes",
        "SendEnv=LANG",
        f"Port={server.ssh_port}",
    ]
    options.append(f"IdentityFile={key}" if key else "PubkeyAuthentication=no")
    command = [require(shutil.which(program), "OpenSSH is not on PATH"), "-F", "none"]
    if key and not Path(key).exists():
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    return [*command, *(f"-o{each}" for each in options)]


def ssh_terminal(server, key, *words, login=None, **options):
    target = f"{login}@127.0.0.1" if login else "127.0.0.1"
    return Terminal("-t", target, "--", *words, command=ssh_command(server, key), **options)
