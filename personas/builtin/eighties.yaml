version: 1
name: eighties
description: A woman in her eighties, slow and a little shaky. The signs of age are synthetic.
voice: en_US-ljspeech-medium
pitch: -2
pace: 0.85
patience: 1.5
interrupt_chance: 0.1
backchannels_per_min: 6
accent:
  strength: 0.6
  pauses: 0.3
  tremor: 2
  breathiness: 0.6
  substitutions:  # less exact consonants
    - {sound: [t, d], becomes: "", before: edge}
    - {sound: t, becomes: d, after: vowel, before: vowel}
    - {sound: s, becomes: ʃ, share: 0.6}
    - {sound: z, becomes: ʒ, share: 0.6}
    - {sound: θ, becomes: f}
    - {sound: b, becomes: v, before: vowel, share: 0.6}
    - {sound: tʃ, becomes: ʃ}
    - {sound: ŋ, becomes: n, before: edge}
