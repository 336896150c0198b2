"""The rulesets, one folder each, and what they have in common."""
