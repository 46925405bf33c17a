"""The linter.

    discovery (paths, config) -> runner (all cores) -> checker (one file) -> formats

The checker finds a file's snippets, reads each tolerantly, and hands the result to the rules.
"""
