"""Finds a repository's root, and asks git which of its files count."""

import os

_PATIENCE_SECONDS = 60
# A hook sets these for its own repository, which need not be the one that is asked about.
_OF_ONE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class GitError(Exception):
    """git is missing, or gives no answer. The message is the cause."""


def is_repository(folder: str) -> bool:
    """`.git` is a file in a submodule and in a linked worktree."""
    marker = os.path.join(folder, ".git")
    return os.path.isfile(marker) or os.path.isfile(os.path.join(marker, "HEAD"))


def repository_root(folder: str) -> str | None:
    """The nearest at or above an absolute folder."""
    while not is_repository(folder):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def list_files(root: str, folder: str) -> list[str]:
    """The files under `folder` that are tracked, or that aren't ignored, relative to it.

    Deleted files are among them. A submodule or a nested repository is one name.
    """
    prefix = _prefix(root, folder)
    flags = "-z", "--cached", "--others", "--exclude-standard"
    listing = _ask(root, "ls-files", *flags, "--", f":(literal){prefix or '.'}")
    names = os.fsdecode(listing).split("\0")
    return [name[len(prefix) :].rstrip("/") for name in names if len(name) > len(prefix)]


def may_track(path: str) -> bool:
    """Whether the file may have come with a checkout. In a repository, only git can deny it."""
    path = os.path.realpath(path)
    root = repository_root(os.path.dirname(path))
    if root is None:
        return False
    name = _prefix(root, path).removesuffix("/")
    try:
        return bool(_ask(root, "ls-files", "--cached", "--", f":(literal,icase){name}"))
    except GitError:
        return True


def is_ignored(root: str, folder: str) -> bool:
    prefix = _prefix(root, folder)
    return bool(prefix and _ask(root, "check-ignore", "--no-index", f"./{prefix[:-1]}"))


def _prefix(root: str, folder: str) -> str:
    return os.path.join(folder, "").removeprefix(os.path.join(root, "")).replace(os.sep, "/")


def _ask(root: str, *arguments: str) -> bytes:
    """Runs no program that the repository's configuration names: no monitor, and no fetch."""
    import subprocess

    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in _OF_ONE_REPOSITORY and not name.endswith("_PATHSPECS")
    }
    environment |= {"GIT_CEILING_DIRECTORIES": os.path.dirname(root), "GIT_ALLOW_PROTOCOL": ""}
    # Empty and not `false`, which an older git takes for the name of a program.
    command = ["git", "-C", root, "--work-tree=.", "-c", "core.fsmonitor=", *arguments]
    try:
        done = subprocess.run(
            command, input=b"", capture_output=True, env=environment, timeout=_PATIENCE_SECONDS
        )
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise GitError(f"git took over {_PATIENCE_SECONDS} seconds") from None
    if done.returncode not in (0, 1):  # 1 is check-ignore's "no"
        cause = done.stderr.decode(errors="replace").partition("\n")[0]
        raise GitError(cause or f"git ended with status {done.returncode}")
    return done.stdout
