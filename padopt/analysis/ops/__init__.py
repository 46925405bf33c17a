"""What the analysis does at each op: `steps` goes by its meaning, and a `HANDLERS` by its name.

A handler sees only ops that the verifier passed, but their regions may be abridged, their operands
may have no owner, and their types and attributes may be unknown.
"""
