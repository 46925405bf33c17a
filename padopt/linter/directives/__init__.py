"""What a lit test's comments say, as against what its tools will read in them."""
