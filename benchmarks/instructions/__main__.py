"""Scores the scripted caller: python -m benchmarks.instructions [PART ...] [--misses]"""

import sys

from benchmarks.instructions.scoring import answers
from packs.loader import load_pack
from verifier.statistics import share_interval

for part in [name for name in sys.argv[1:] if name != "--misses"] or ["held-out"]:
    every = list(answers(load_pack("telecom"), part))
    right = sum(each.right for each in every)
    low, high = share_interval(right, len(every)) or (0, 1)
    print(f"{part}: {right} of {len(every)} right (95% interval {low:.1%} to {high:.1%})")
    missed = [each for each in every if not each.right]
    logged, harmful = sum(each.move.puzzled for each in missed), sum(each.harmful for each in missed)
    print(f"  of the misses, {logged} were logged and {harmful} made a change that was not asked for")
    for kind in dict.fromkeys(each.kind for each in every):
        own = [each.right for each in every if each.kind == kind]
        print(f"  {kind:16}{sum(own):4} of {len(own)}")
    for miss in missed if "--misses" in sys.argv else ():
        print(f"{' / '.join(miss.turns)}\n  wanted {miss.label}, got {miss.calls}: {miss.move.text}")
