"""What a learner works with: checks, hints and solutions, a workspace, and their progress."""
