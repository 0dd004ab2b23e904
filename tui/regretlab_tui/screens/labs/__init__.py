"""Guided labs, and the glossary."""
