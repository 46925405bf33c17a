"""The output formats. Each is a module with `render(findings)`, which returns text.

`full` returns something for a rich console to print, and `sarif` also takes the run's failures.
"""

FORMATS = ("full", "concise", "json", "github", "sarif")
