"""Words in messages: plurals, how near two words are, and the complaint about an unknown one."""

from collections.abc import Collection


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def unknown_name(kind: str, name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(name.lower(), known, n=1):
        return f"unknown {kind} '{name}'; did you mean '{close[0]}'?"
    return f"unknown {kind} '{name}'; the {kind}s are {', '.join(known)}"


def is_one_slip(written: str, meant: str) -> bool:
    """Whether they differ by one added, dropped or wrong character, or by two swapped ones."""
    if written == meant or abs(len(written) - len(meant)) > 1:
        return False
    pairs = enumerate(zip(written + "\0", meant + "\0", strict=False))
    same = next(index for index, (ours, theirs) in pairs if ours != theirs)
    ours, theirs = written[same:], meant[same:]
    is_swap = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    return is_swap or ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]
