"""Files to Documents, one format a module. A format's library is imported on first use."""
