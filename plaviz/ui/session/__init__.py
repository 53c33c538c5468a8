"""The exchange with the browser: it says what the visitor did, and keeps what the server may forget."""
