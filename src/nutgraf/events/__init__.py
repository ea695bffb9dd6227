"""Articles make events, and events make stories."""
