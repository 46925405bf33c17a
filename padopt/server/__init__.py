"""The language server: a thin shell over the linter, the formatter and the source index.

Every request is answered at once, on one thread, from a `Snapshot` of the document's latest text.
So no answer can be stale. Only findings wait, for a moment, in case more edits are on their way.
"""
