version: 1
name: calm-midwest
description: An unhurried American man who seldom cuts in.
voice: en_US-john-medium
pitch: 0
pace: 1.0
patience: 1.0
interrupt_chance: 0.15
backchannels_per_min: 6
