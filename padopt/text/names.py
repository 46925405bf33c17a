"""Complaints about a misspelt rule or configuration key."""

from collections.abc import Collection


def unknown_name(kind: str, name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(name.lower(), known, n=1):
        return f"unknown {kind} '{name}'; did you mean '{close[0]}'?"
    return f"unknown {kind} '{name}'; the {kind}s are {', '.join(known)}"
