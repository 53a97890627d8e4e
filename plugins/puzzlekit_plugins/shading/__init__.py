"""Shade some of the cells."""
