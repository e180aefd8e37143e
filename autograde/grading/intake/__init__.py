"""From an archive to one receipt for each student and chapter."""
