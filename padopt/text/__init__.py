"""Text as data: sources, positions, diagnostics, files and the limits on input."""
