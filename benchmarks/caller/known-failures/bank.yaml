# Turns that an earlier caller got wrong. Model-labelled, and the caller was developed on them.
pack: banking
cases:
  instructions:
    - [stolen-card, open, uses freeze_card, "Freeze the card ending in 9192, and tell me when that's done."]
