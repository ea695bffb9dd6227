"""Fitting weights to clusters that have references."""
