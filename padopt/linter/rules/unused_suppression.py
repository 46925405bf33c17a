from padopt.linter.rule import WARNING, Rule

RULE = Rule(
    name="unused-suppression",
    severity=WARNING,
    summary="A `padopt: ignore` comment that silences nothing.",
    why="""\
The fault is gone, and the comment would hide the next one. A comment for a rule that is turned off
isn't reported.
""",
    example="""\
func.func private @f()  // padopt: ignore[legacy-syntax]
""",
    corrected="""\
func.func private @f()
""",
    is_default=False,
)
