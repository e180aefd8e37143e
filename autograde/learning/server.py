"""What `course start` adds to the Jupyter server. student_lab/ turns it on, and has the other half,
which runs in the browser."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web


class Kernels(KernelSpecManager):
    """Python starts with our extension, so that it can help before any cell has been run."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == NATIVE_KERNEL_NAME:
            spec.argv = [*spec.argv, "--ext=autograde.learning.kernel"]
        return spec


class CheckHandler(APIHandler):
    @web.authenticated
    async def post(self) -> None:
        root = Path(self.contents_manager.root_dir)
        path = str((self.get_json_body() or {}).get("path"))
        if not await asyncio.to_thread((root / path).is_file):
            raise web.HTTPError(404, "The notebook has not been saved.")
        # In a process of its own: judging silences the logs, and the server must stay free.
        command = [sys.executable, "-P", "-m", "autograde.learning.button", path]
        done = await asyncio.to_thread(subprocess.run, command, cwd=root, capture_output=True)
        if done.returncode:
            self.log.error(done.stderr.decode(errors="replace"))
            raise web.HTTPError(
                500, "The check failed. The terminal that runs JupyterLab says why."
            )
        self.finish({"html": done.stdout.decode()})


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    route = url_path_join(server.base_url, "course", "check")
    server.web_app.add_handlers(".*$", [(route, CheckHandler)])
