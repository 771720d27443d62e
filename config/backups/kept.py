"""Where a server's automatic backups are, in a folder that other servers may use too."""

from pathlib import Path

from config.backups import archive
from config.backups.site import Site

DAILY, AT_EXIT, UPGRADE = "daily", "at-exit", "before-upgrade"


def listed(folder: Path, *kinds: str) -> list[Path]:
    """Lists the backups of each kind, from the oldest to the newest."""
    return [
        path for kind in kinds for path in sorted(folder.glob(f"{kind}-[0-9][0-9][0-9][0-9]-[0-9][0-9]-*[0-9].zip"))
    ]


def _is_own(site: Site, path: Path) -> bool:
    if (manifest := archive.manifest_of(path)) is None:
        return False
    return manifest.server == site.id if manifest.server else archive.has_secret(manifest, site.secret_file)


def folder_of(site: Site) -> Path:
    """Returns the site's folder for backups, which is a subfolder if another server's backups are there too."""
    if site.backups.resolve().is_relative_to(site.folder.resolve()):
        return site.backups
    subfolder = site.backups / f"{site.folder.name}-{site.id}"
    if subfolder.is_dir() or not all(_is_own(site, path) for path in listed(site.backups, DAILY, AT_EXIT, UPGRADE)):
        return subfolder
    return site.backups
