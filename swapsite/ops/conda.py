"""Downloads a program from conda-forge, once, into a cache that all sites on this machine share."""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

from swapsite.errors import OperatorError
from swapsite.ops import file_locks


def install(package: str, version: str) -> Path:
    """The prefix that holds the package."""
    cache = Path("/var/cache/swapsite") if os.geteuid() == 0 else platformdirs.user_cache_path("swapsite")
    prefix = cache / f"{package}-{version}"
    finished = prefix / "finished"
    if finished.exists():
        return prefix
    umask = os.umask(0o022)  # Root's programs are run by another user.
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with file_locks.waiting_for(cache / "lock"), tempfile.TemporaryDirectory(dir=cache) as downloads:
            if not finished.exists():
                print(f"Downloading {package} {version} from conda-forge into {prefix}", flush=True)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(f"{package}={version}", prefix, Path(downloads)))
                finished.touch()
    except Exception as error:  # rattler's errors have no common class.
        reason = str(error).partition("\n")[0]
        raise OperatorError(
            f"could not download {package} ({reason}). Check the network, or install it."
        ) from None
    finally:
        os.umask(umask)
    return prefix


async def _install(spec: str, prefix: Path, downloads: Path) -> None:
    import rattler  # Slow to import, and seldom needed.

    gateway = rattler.Gateway(cache_dir=downloads, show_progress=True)
    packages = await rattler.solve(
        ["conda-forge"], [spec], gateway, virtual_packages=rattler.VirtualPackage.detect()
    )
    print(
        f"Fetching {len(packages)} packages, {sum(each.size or 0 for each in packages) / 1e6:.0f} MB",
        flush=True,
    )
    await rattler.install(packages, prefix, cache_dir=downloads, show_progress=True)
