"""The version of padopt."""

__version__ = "0.3.0"
