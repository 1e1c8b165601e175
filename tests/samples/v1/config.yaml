version: 1
seed: 11
condition: noise
line:
  snr_db: 10
endpoint.silence_ms: 800
tts:
  cache: false
