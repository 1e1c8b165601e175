"""Model files, the hub, devices, and the cache of results."""
