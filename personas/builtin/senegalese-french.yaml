version: 1
name: senegalese-french
description: A man who speaks English influenced by Senegalese French. The accent is synthetic.
voice: en_US-john-medium
pitch: -1.5
pace: 1.05
patience: 0.9
interrupt_chance: 0.35
backchannels_per_min: 5
accent:
  strength: 0.6
  stress: last
  syllable_timing: 0.8
  substitutions:
    - {sound: h, becomes: ""}  # French has no h
    - {sound: θ, becomes: t}  # stops, as is usual in West Africa
    - {sound: ð, becomes: d}
    - {sound: tʃ, becomes: ʃ}  # "ch" and "j" as in French
    - {sound: dʒ, becomes: ʒ}
    - {sound: ɪ, becomes: i}  # no short and long pairs
    - {sound: ʊ, becomes: uː}
    - {sound: eɪ, becomes: eː}  # plain vowels for glides
    - {sound: əʊ, becomes: ɔː, before: consonant}
    - {sound: ʌ, becomes: ɒ}  # full vowels for central ones
    - {sound: ɜː, becomes: ɛ ɹ}
    - {sound: ə, becomes: ɛ, before: consonant}
