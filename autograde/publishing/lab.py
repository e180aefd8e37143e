"""Starting JupyterLab: calm for a student, or at formgrader for a marker."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path


def serve(folder: Path, page: str, browser: bool, config: Path | None = None) -> int:
    """Serve `folder` until the user stops it, and return JupyterLab's exit status."""
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--LabApp.default_url={page}", "-y"]
    # Formgrader would tie the login cookie to its first page, and then refuse its own requests.
    command.append("--IdentityProvider.cookie_options=path=/")
    if os.name == "posix" and not sys.stdout.isatty():
        # Jupyter would then make its terminals login shells, which can drop `course` from the PATH.
        shell = {"shell_command": [os.getenv("SHELL", "sh")]}
        command.append(f"--ServerApp.terminado_settings={shell!r}")
    if not browser:
        command.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # as in a container
    # Our kernel and our commands come first, whatever else the user has installed.
    environment = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1"}
    firsts = {"PATH": sysconfig.get_path("scripts")}
    if config:
        firsts |= {"JUPYTER_CONFIG_PATH": str(config), "JUPYTER_PATH": str(config)}
    for name, first in firsts.items():
        environment[name] = os.pathsep.join(filter(None, [first, os.getenv(name)]))
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        try:
            return server.wait()
        except KeyboardInterrupt:
            server.terminate()
            return 0
