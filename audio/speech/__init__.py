"""Speech models: synthesis, voice detection, recognition, and their files."""
