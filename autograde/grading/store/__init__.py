"""What a class folder holds."""
