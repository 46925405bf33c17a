- id: padopt-lint
  name: padopt lint
  description: Check .mlir files, and the MLIR in Markdown, reStructuredText and TableGen files.
  entry: padopt lint --force-exclude
  language: python
  files: (?i)\.(mlir|md|markdown|rst|td)$
  # One run already uses every core.
  require_serial: true
- id: padopt-format
  name: padopt format
  description: Tidy the spaces of .mlir files.
  entry: padopt format --force-exclude
  language: python
  files: (?i)\.mlir$
