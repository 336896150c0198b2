"""The requests that change a world, and what each does."""
