"""Blind comparison of agents by people, who call them from the browser.

A new scenario is an entry in cards/, and a new diagnostic question is a line in store.py.
"""
