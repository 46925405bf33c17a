from padopt.linter.rule import ERROR, Rule

RULE = Rule(
    name="unreadable-file",
    severity=ERROR,
    summary="A file or folder that can't be opened, or a file that isn't text.",
    why="""\
Nothing in it was checked, so a clean run would mislead. The message names the cause, such as a
broken link, a missing permission or MLIR bytecode. Exclude the path if it isn't meant to be read.
""",
)
