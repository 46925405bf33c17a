"""The output formats. Each is a module with `render(findings)`, which returns text.

`full` is the exception: it returns something for a rich console to print.
"""

FORMATS = ("full", "concise", "json", "github", "sarif")
