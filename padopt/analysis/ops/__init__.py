"""What each op means to the analysis. A module's `HANDLERS` maps op names to `state.Handler`s.

A handler sees only ops that the verifier passed, but their regions may be abridged, their operands
may have no owner, and their types and attributes may be unknown.
"""
