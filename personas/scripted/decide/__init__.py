"""The scripted caller's policy. Start at `respond`; all its wording is in `wording.yaml`."""
