"""The requests of a pursuit: setting it up, turning its rounds, and tokens that run by themselves."""
