"""Programs for developing padopt. None of them is installed with it."""
