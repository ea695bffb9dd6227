"""Speech that was written down."""
