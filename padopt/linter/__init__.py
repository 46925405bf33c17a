"""The linter.

    discovery (paths, config) -> runner (cache) -> workers -> jobs (one file) -> checker -> formats

The checker finds a file's snippets, reads each tolerantly, and hands the result to the rules.
"""
