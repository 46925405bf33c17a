"""What surrounds a file's MLIR: configuration, discovery, docs, lit tests and the baseline."""
