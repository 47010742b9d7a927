"""A project gets a generated version of this file, with a Literal of the WIT's capabilities."""

Capability = str
