version: 1
name: bengali
description: A man who speaks Bengali-influenced English. The accent is synthetic.
voice: en_US-john-medium
pitch: 1
pace: 1.0
patience: 1.2
interrupt_chance: 0.25
backchannels_per_min: 8
accent:
  strength: 0.7
  stress: first
  syllable_timing: 0.6
  substitutions:
    - {sound: θ, becomes: t}  # dental stops
    - {sound: ð, becomes: d}
    - {sound: v, becomes: b}  # Bengali has no v, z or ʒ
    - {sound: [z, ʒ], becomes: dʒ, before: vowel}
    - {sound: s, becomes: ɪ s, after: edge, before: [p, t, k]}  # a vowel before "st", "sp" and "sk"
    - {sound: s, becomes: ʃ, before: vowel, share: 0.5}
    - {sound: ɪ, becomes: i}  # no short and long pairs
    - {sound: ʊ, becomes: uː}
    - {sound: eɪ, becomes: eː}  # plain vowels for glides
    - {sound: əʊ, becomes: ɔː, before: consonant}
    - {sound: ɜː, becomes: ɑː ɹ}  # no central vowels
    - {sound: ʌ, becomes: a}
