version: 1
name: sichuan-mandarin
description: A woman who speaks English influenced by Sichuan Mandarin. The accent is synthetic.
voice: en_US-ljspeech-medium
pitch: 2
pace: 1.0
patience: 1.0
interrupt_chance: 0.3
backchannels_per_min: 7
accent:
  strength: 0.7
  stress: every
  syllable_timing: 0.8
  pauses: 0.1
  substitutions:
    - {sound: θ, becomes: s}
    - {sound: ð, becomes: z}
    - {sound: v, becomes: w, before: vowel}
    - {sound: n, becomes: l, after: edge, share: 0.6}  # Sichuan merges n and l
    - {sound: ʃ, becomes: s}  # and has no retroflex sounds
    - {sound: ŋ, becomes: n, after: ɪ}
    # A syllable ends in a vowel or a nasal, so other endings are dropped, devoiced or given a vowel.
    - {sound: [t, d], becomes: "", after: consonant, before: edge}
    - {sound: k, becomes: k ə, before: edge}
    - {sound: d, becomes: d ə, before: edge}
    - {sound: l, becomes: ʊ, after: vowel, before: [consonant, edge]}
    - {sound: z, becomes: s, before: edge}
    - {sound: v, becomes: f, before: edge}
    - {sound: ɪ, becomes: i}  # no short and long pairs
    - {sound: a, becomes: ɛ}
