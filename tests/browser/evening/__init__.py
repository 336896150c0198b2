"""The random evening: seeded play through the real module, checked against the map and the sheets."""
