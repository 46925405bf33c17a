"""The version of padopt."""

VERSION = "0.2.0"
