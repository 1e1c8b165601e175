"""The checks that decide whether a call passed.

A new check takes `Evidence` and gives a `Check`. It joins `actions` or `speech`, which `reward` calls.
A check of meaning is put to a judge by `questions` and `judging`, and read back by `meaning`.
"""
