"""Reading a pursuit: trails, gaps, and the distance that the odds favour. Nothing here changes a world."""
