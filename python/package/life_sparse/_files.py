"""Writing a file whole or not at all."""

import gzip
import os
import pathlib
import secrets

from ._options import Path


def extension(path: Path) -> str:
    """In lower case, and without its dot."""
    return pathlib.Path(path).suffix.lower().removeprefix(".")


def replace(path: Path, content: bytes) -> None:
    """Gives a file new content, compressed if its name ends in .gz, or leaves it as it was."""
    if extension(path) == "gz":
        content = gzip.compress(content, mtime=0)
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device cannot be replaced.
        pathlib.Path(path).write_bytes(content)
        return
    target = pathlib.Path(os.path.realpath(path))
    exists = target.exists()
    if exists:
        # A rename would replace even a file that may not be written.
        target.open("ab").close()
    staged = target.with_name(f".life-sparse-{secrets.token_hex(8)}")
    try:
        with staged.open("xb") as file:
            if exists:
                staged.chmod(target.stat().st_mode & 0o777)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        staged.unlink(missing_ok=True)
