"""Describes the C API in api.json, and generates each language's raw layer from that."""
