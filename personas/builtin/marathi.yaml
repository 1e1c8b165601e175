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
  strength: 0.5
  stress: first
  syllable_timing: 0.8
  substitutions:
    - {sound: θ, becomes: t}  # dental stops
    - {sound: ð, becomes: d}
    - {sound: w, becomes: v}  # one sound lies between v and w
    - {sound: v, becomes: w, before: vowel}
    # Without their puff of air, p, t and k sound voiced to an English ear.
    - {sound: p, becomes: b, after: edge, share: 0.6}
    - {sound: t, becomes: d, after: edge, share: 0.6}
    - {sound: k, becomes: ɡ, after: edge, share: 0.6}
    - {sound: [z, ʒ], becomes: dʒ, before: vowel}
    - {sound: eɪ, becomes: eː}  # plain vowels for glides
    - {sound: əʊ, becomes: ɔː}
    - {sound: ɒ, becomes: ɑː}
    - {sound: ɜː, becomes: ʌ ɹ}  # the written r is said
