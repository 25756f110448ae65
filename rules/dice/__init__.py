"""The source of chance, and ordinary dice notation."""
