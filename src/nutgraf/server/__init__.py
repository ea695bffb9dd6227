"""The workbench, the HTTP API and the MCP server. All need the `serve` extra."""
