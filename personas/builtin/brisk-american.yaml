version: 1
name: brisk-american
description: An American woman who speaks briskly and answers as soon as she can.
voice: en_US-ljspeech-medium
pitch: 0
pace: 1.05
patience: 1.0
interrupt_chance: 0.4
backchannels_per_min: 4
