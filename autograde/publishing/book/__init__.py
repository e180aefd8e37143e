"""The whole course as a static site that works from file://, with no network."""
