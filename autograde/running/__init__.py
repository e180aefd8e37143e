"""From a learner's notebook to verdicts: plan, run in a child, judge outside it.

`course check`, `course grade` and a release's proof all go this way, so they agree.
"""
