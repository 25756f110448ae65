"""Every command and button, declared once, a module a topic."""
