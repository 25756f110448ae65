"""Character files: one module a format, and `formats.py` to choose between them."""
