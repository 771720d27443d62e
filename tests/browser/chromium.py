import shutil
from pathlib import Path

# Chromium otherwise calls home at every start.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Without a graphics card it would imitate one, which is slower than drawing plainly.
# No page lives long enough to repay the optimising of its scripts.
PLAIN = ["--disable-gpu", "--js-flags=--no-turbofan --no-maglev"]
DESK = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def launch(playwright):
    """The Chromium on PATH, else Playwright's own, else None."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    return playwright.chromium.launch(executable_path=path, args=QUIET + PLAIN) if Path(path).exists() else None
