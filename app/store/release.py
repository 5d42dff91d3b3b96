"""The version of Chainmark. It is written here, because looking it up in the installed package is slow."""

VERSION = "2.0.0"
