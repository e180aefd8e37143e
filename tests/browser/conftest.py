import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest


@pytest.fixture(scope="session")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        # CI sets this, so that a missing browser cannot pass for success.
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # A browser test changes no setting that users have, and users have scrollbars.
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic"], ignore_default_args=["--hide-scrollbars"]
        )


@pytest.fixture
def page(browser):
    """A page that reaches only this machine. `outside` lists what else it asked for."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(60_000)
    page.outside, page.errors = [], []

    def refuse(route):
        page.outside.append(route.request.url)
        route.abort()

    page.route(re.compile(r"^https?://(?!(localhost|127\.0\.0\.1)[:/])"), refuse)
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    yield page
    page.close()


@pytest.fixture
def serve(tmp_path):
    """Run a command that starts JupyterLab, give its address, and stop it as Ctrl+C does."""

    @contextmanager
    def serve(*arguments):
        log = tmp_path / "server.log"
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        with log.open("w") as output:
            server = subprocess.Popen(
                [sys.executable, "-m", "autograde", *arguments, "--no-browser"],
                cwd=tmp_path,
                env=os.environ | {name: str(tmp_path / name) for name in homes},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            for _ in range(1200):
                if found := re.search(r"http://127\.0\.0\.1:\d+\S*token=\w+", log.read_text()):
                    break
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield found[0]
        finally:
            server.send_signal(signal.SIGTERM)
            server.wait(120)

    return serve
