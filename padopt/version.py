"""The version of padopt."""

__version__ = "0.2.0"
