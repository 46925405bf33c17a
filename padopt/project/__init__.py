"""What surrounds a file: configuration and discovery."""
