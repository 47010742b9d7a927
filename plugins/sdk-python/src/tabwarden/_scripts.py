"""A build replaces this file with the text of each script that plugin.toml lists."""

SCRIPTS: dict[str, str] = {}
