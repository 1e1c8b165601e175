from typing import Any, Literal

from packs import Context, ToolError, matching, tool


def member(call):
    if "member" not in call.session:
        raise ToolError("find the member first")
    return call.session["member"]


@tool
def find_member(call: Context, member_number: str, name: str) -> dict[str, Any]:
    """Find a member's account, with the member prices per bottle."""
    for row in call.rows("SELECT * FROM members WHERE number = ?", matching.digits(member_number)):
        if matching.same_name(name, row["name"]):
            call.session["member"] = row["number"]
            return {
                **row,
                "prices": {w["wine"]: f"${w['dollars']}" for w in call.rows("SELECT * FROM wines")},
            }
    raise ToolError("no member has that number and name")


@tool
def list_tastings(call: Context) -> dict[str, Any]:
    """List the open tasting times."""
    return {"open": call.rows("SELECT * FROM slots")}


@tool
def book_tasting(call: Context, day: str, time: str, guests: int) -> dict[str, Any]:
    """Book a tasting. day is YYYY-MM-DD, time is HH:MM, guests includes the member."""
    if guests > 6 or not call.rows("SELECT * FROM slots WHERE day = ? AND time = ?", day, time):
        raise ToolError("not available")
    call.rows(
        "INSERT INTO tastings (member, day, time, guests) VALUES (?, ?, ?, ?)",
        member(call),
        day,
        time,
        guests,
    )
    return {"status": "booked"}


@tool
def order_wine(
    call: Context, wine: Literal["Pinot Noir", "Chardonnay", "Syrah"], bottles: int
) -> dict[str, Any]:
    """Order extra bottles to the address on file."""
    call.rows("INSERT INTO orders (member, wine, bottles) VALUES (?, ?, ?)", member(call), wine, bottles)
    (row,) = call.rows("SELECT dollars FROM wines WHERE wine = ?", wine)
    return {"status": "ordered", "total": f"${row['dollars'] * bottles}"}


@tool
def update_membership(
    call: Context, action: Literal["tier", "address", "skip", "cancel"], value: str = ""
) -> dict[str, Any]:
    """Change the tier or address (value, as 'street, city, state zip'), skip the next shipment, or cancel."""
    number = member(call)
    if action == "tier":
        if value.title() not in ("Explorer", "Cellar", "Reserve"):
            raise ToolError("no such tier")
        call.rows("UPDATE members SET tier = ? WHERE number = ?", value.title(), number)
    elif action == "address":
        if "utah" in value.lower() or "mississippi" in value.lower():
            raise ToolError("we cannot ship to that state")
        call.rows("UPDATE members SET address = ? WHERE number = ?", value, number)
    elif action == "skip":
        call.rows(
            "UPDATE members SET next_shipment = date(next_shipment, '+3 months') WHERE number = ?", number
        )
    else:
        call.rows("UPDATE members SET status = 'cancelled' WHERE number = ?", number)
    return {"result": "updated", **call.rows("SELECT * FROM members WHERE number = ?", number)[0]}


@tool
def end_call(call: Context) -> dict[str, Any]:
    """Hang up."""
    call.end_call()
    return {"ending": True}
