"""Changes to ops, as edits of the text that they were read from."""
