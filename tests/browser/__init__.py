"""Tests in a real browser. As a package, they can close it as soon as they are done."""
