"""From a receipt to points."""
