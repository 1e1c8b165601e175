"""Who calls: voices and manners, conditions, and what the caller says and when."""
