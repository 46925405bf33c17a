"""Text to IR and back: the grammar's tables, the driver, the actions, and the printer."""
