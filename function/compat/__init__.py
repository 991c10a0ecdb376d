"""The Python interface of release 0.1.0, implemented on the current core. No other code here uses it."""
