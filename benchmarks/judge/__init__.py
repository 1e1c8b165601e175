"""How often the checks on speech fail an innocent call, and how often they catch a guilty one."""
