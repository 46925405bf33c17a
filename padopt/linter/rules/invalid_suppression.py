from padopt.linter.rule import WARNING, Rule

RULE = Rule(
    name="invalid-suppression",
    severity=WARNING,
    summary="A `padopt: ignore` comment that is malformed or names no known rule.",
    why="""\
The comment doesn't silence what its author meant it to.
""",
    example="""\
func @old() {  // padopt: ignore[legacy-sytax]
  return
}
""",
    corrected="""\
func @old() {  // padopt: ignore[legacy-syntax]
  return
}
""",
)
