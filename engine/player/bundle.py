"""A run as one file: its list, and as many of its calls as an attachment has room for."""

from engine.player.call import read_call
from engine.player.listing import Listing
from engine.player.pages import call_view, page, run_view

ROOM_BYTES = 15_000_000
_FIRST = ("fail", "error")


def bundle(listing: Listing) -> tuple[bytes, int]:
    """The page, and how many calls are in it. Those that went wrong go in first."""
    entries = sorted(listing.entries, key=lambda entry: entry["result"] not in _FIRST)
    views: dict[str, str] = {}
    room = ROOM_BYTES
    for path in (str(entry["path"]) for entry in entries if entry["path"] in listing.folders):
        view = call_view(read_call(listing.folders[path]), served=False, place=path)
        room -= len(view.encode(errors="replace"))
        if room < 0 and views:
            break
        views[path] = view
    return page(listing.name, run_view(listing, views), served=False, attached=views), len(views)
