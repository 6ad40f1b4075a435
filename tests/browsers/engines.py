"""WebKit and Firefox under WebDriver, each with a page the size of a small phone's."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import click
from selenium import webdriver

from rtff_cli.launcher.conda import Package, fetched

WIDTH, HEIGHT = 360, 740
# Debian does not package it.
GECKODRIVER = Package("geckodriver", "geckodriver", "0.37", "geckodriver")


def _program(name, package):
    if not (path := shutil.which(name)):
        raise click.ClickException(f"{name} is not on the PATH. On Debian: apt-get install {package}")
    return path


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    command = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    program = _program("WebKitWebDriver", "webkit2gtk-driver")
    with _display() as display, tempfile.TemporaryDirectory() as home:
        # The window is never narrower than its toolbar.
        Path(home, "gtk-3.0").mkdir()
        Path(home, "gtk-3.0", "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0 }")
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": home}
        service = webdriver.WebKitGTKService(program, env=os.environ | settings)
        with webdriver.WebKitGTK(service=service) as driver:
            frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            driver.set_window_size(WIDTH + frame[0], HEIGHT + frame[1])
            yield driver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("ui.useOverlayScrollbars", 1)
    program = shutil.which("geckodriver") or fetched(GECKODRIVER, click.echo) / "bin" / "geckodriver"
    with webdriver.Firefox(options, webdriver.FirefoxService(str(program))) as driver:
        # Its window cannot be made so narrow.
        size = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver


ENGINES = {"webkit": webkit, "firefox": firefox}
