"""Small tools that every layer uses: limits, parallel work, method tables and array helpers."""
