version: 1
name: hurried
description: Speaks fast and cuts in often.
voice: en_US-john-medium
pace: 1.2
interrupt_chance: 0.8
backchannels_per_min: 2
