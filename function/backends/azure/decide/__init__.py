"""The rules of Azure and the provider: what can be sent to a server now, and why the rest cannot."""
