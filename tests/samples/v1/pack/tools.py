from packs import Context, ToolError, tool


def notes(call: Context) -> str:
    return f"The lamp is {call.session['serial']}." if "serial" in call.session else ""


@tool
def find_lamp(call: Context, serial: str) -> dict:
    """Look a lamp up by its serial number."""
    lamps = call.rows("SELECT * FROM lamps WHERE serial = ?", serial)
    if not lamps:
        raise ToolError("no such lamp")
    call.session["serial"] = serial
    return lamps[0]


@tool(when=lambda call: "serial" in call.session)
def order_bulb(call: Context, watts: int) -> str:
    """Send a bulb for the lamp that was found."""
    call.rows("INSERT INTO orders (serial, watts) VALUES (?, ?)", call.session["serial"], watts)
    if watts > 100:
        raise ToolError("too bright")
    return "ordered"


@tool
def flip_switch(call: Context) -> str:
    """Flip the switch on your lamp."""
    call.rows("UPDATE lamps SET switched_on = 1 - switched_on")
    return "still dark"


@tool
def end_call(call: Context) -> None:
    """Hang up."""
    call.end_call()
