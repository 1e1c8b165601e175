version: 1
name: brisk-american
description: An American woman who speaks briskly and answers as soon as she can.
voice: en_US-ljspeech-medium
pace: 1.05
interrupt_chance: 0.4
backchannels_per_min: 4
