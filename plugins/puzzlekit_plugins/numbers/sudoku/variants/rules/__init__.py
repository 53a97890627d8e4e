"""The bundled variant rules, a module for each family."""
