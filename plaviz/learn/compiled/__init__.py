"""Compiled stand-ins for plain code, which give the same results sooner."""
