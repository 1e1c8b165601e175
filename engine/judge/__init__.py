"""The judges of speech. Each is a `packs.judging.Judge`, and engine/simulation/judge.py chooses one."""
