"""Builds the manual as a site."""
