"""A real Calc window on a virtual screen, worked by keyboard alone.

with window.open(path) as calc:
    calc.type("Scenarios", "J6", "4/7")
    saved = calc.save()
"""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from owxl.hosts import libreoffice as host
from owxl.paperwork.soffice import find_soffice

PATIENCE = 120
_SHIFTED = '~!@#$%^&*()_+{}|:"<>?'
_QUIET = {
    "/org.openoffice.Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    "/org.openoffice.Office.Common/Save/Document": {"WarnAlienFormat": "false"},
    "/org.openoffice.Setup/Product": {"ooSetupLastVersion": "99.9"},
}


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
    return found


class Screen:
    """A laptop's screen, and a LibreOffice profile that owxl's own set-up has prepared."""

    def __init__(self, folder):
        self.profile = folder / "profile"
        host.set_up(self.profile)
        settings = self.profile / "user" / "registrymodifications.xcu"
        items = "".join(
            f'<item oor:path="{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
            for path, values in _QUIET.items()
            for name, value in values.items()
        )
        settings.write_text(settings.read_text().replace("</oor:items>", f"{items}</oor:items>"))
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.environment = {
            **os.environ,
            "DISPLAY": f":{int(self.server.stdout.readline())}",
            "SAL_USE_VCLPLUGIN": "gen",
            "LC_ALL": "C.UTF-8",
        }
        # Without a window manager, a dialog does not get the keys.
        self.manager = subprocess.Popen(["openbox"], env=self.environment, stderr=subprocess.DEVNULL)
        wait_for(lambda: self.xdotool("get_num_desktops"), "the window manager")

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout.split()

    @contextmanager
    def open(self, path):
        place = f"-env:UserInstallation={self.profile.as_uri()}"
        command = [find_soffice(), place, "--norestore", "--nologo", "--nolockcheck", path]
        process = subprocess.Popen(command, env=self.environment, start_new_session=True)
        try:
            yield Window(self, path)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            path.with_name(f".~lock.{path.name}#").unlink(missing_ok=True)

    def stop(self):
        self.manager.kill()
        self.manager.wait()
        self.server.kill()
        self.server.communicate()


class Window:
    def __init__(self, screen, path):
        self.screen, self.path = screen, path
        self.keys = 0  # Pressed so far. Shift, Ctrl and Alt count too.
        found = wait_for(lambda: screen.xdotool("search", "--onlyvisible", "--name", path.name), "the window")
        screen.xdotool("windowmove", found[0], 0, 0, "windowsize", found[0], 1366, 744)
        screen.xdotool("mousemove", 700, 5, "windowactivate", "--sync", found[0])

    def expect(self, title):
        """Wait until a window with these words in its title has the keys."""
        wait_for(lambda: title in " ".join(self.screen.xdotool("getactivewindow", "getwindowname")), title)

    def answer(self, title):
        """Press Enter in a dialog, and wait until it has gone."""
        self.expect(title)
        dialog = self.screen.xdotool("getactivewindow")
        self.press("Return")
        wait_for(lambda: self.screen.xdotool("getactivewindow") not in (dialog, []), f"{title} to close")

    def menu(self, letter):
        """Choose a command of the owxl menu."""
        self.expect(self.path.name)
        self.press("alt+l", letter)

    def press(self, *keys):
        self.keys += sum(len(chord.split("+")) for chord in keys)
        self.screen.xdotool("key", "--delay", 40, *keys)

    def write(self, text, enter="Return"):
        """Type, then press Enter."""
        self.keys += len(text) + sum(letter.isupper() or letter in _SHIFTED for letter in text)
        self.screen.xdotool("type", "--delay", 20, "--", text)
        self.press(enter)

    def go(self, sheet, address):
        """Through the Name Box."""
        self.press("ctrl+shift+F5", "ctrl+a")
        self.write(f"$'{sheet}'.{address}")

    def type(self, sheet, address, text):
        """Tabs in the text move along the row."""
        self.go(sheet, address)
        self.write(text)

    def save(self):
        """Keys are taken in order, so once the file has changed, all that was typed is in it."""
        before = self.path.read_bytes()
        self.press("ctrl+s")
        return wait_for(lambda: _whole(self.path, before), "the saved file")


def _whole(path, before):
    data = path.read_bytes() if path.exists() else before
    return data != before and data[-22:].startswith(b"PK\x05\x06") and data


@pytest.fixture(scope="session")
def window(tmp_path_factory):
    if not all(map(shutil.which, ("Xvfb", "xdotool", "openbox", "soffice"))):
        pytest.skip("LibreOffice, Xvfb, xdotool or openbox is not installed")
    screen = Screen(tmp_path_factory.mktemp("window"))
    yield screen
    screen.stop()
