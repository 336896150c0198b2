"""What the table remembers, which is also the stored format, and how it changes."""
