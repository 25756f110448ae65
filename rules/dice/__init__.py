"""The source of chance, ordinary dice notation, and the arithmetic of odds."""
