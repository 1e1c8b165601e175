"""Language models: how they are reached, what they take, and how their replies are kept."""
