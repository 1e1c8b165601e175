version: 1
name: marathi
description: A woman who speaks Marathi-influenced English, quickly. The accent is synthetic.
voice: en_US-ljspeech-medium
pitch: 1
pace: 1.1
patience: 0.8
interrupt_chance: 0.45
backchannels_per_min: 9
accent:
  strength: 0.7
  stress: first
  syllable_timing: 0.8
  substitutions:
    - {sound: θ, becomes: t}  # dental stops
    - {sound: ð, becomes: d}
    - {sound: w, becomes: v, share: 0.5}  # one sound lies between v and w, and is heard as either
    - {sound: v, becomes: w, before: vowel, share: 0.5}
    # Without their puff of air, p and k sound voiced to an English ear.
    - {sound: p, becomes: b, after: edge}
    - {sound: k, becomes: ɡ, after: edge}
    - {sound: [z, ʒ], becomes: dʒ, before: vowel}
    - {sound: eɪ, becomes: eː}  # plain vowels for glides
    - {sound: əʊ, becomes: ɔː, before: consonant}
    - {sound: ɜː, becomes: ʌ ɹ}  # the written r is said
