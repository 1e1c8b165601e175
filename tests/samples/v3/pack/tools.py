"""The shop's tools. The model is shown each one's docstring and parameters."""

from typing import Any, Literal

from packs import Context, ToolError, matching, tool


@tool
def find_ticket(call: Context, ticket: str, name: str) -> dict[str, Any]:
    """Find a bike by its ticket number and the customer's name."""
    for row in call.rows("SELECT * FROM tickets WHERE ticket = ?", matching.digits(ticket)):
        if matching.same_name(name, row["name"]):
            call.session["ticket"] = row["ticket"]
            return row
    raise ToolError("no ticket has that number and name")


@tool
def quote_repair(call: Context, job: Literal["brakes", "chain"]) -> dict[str, Any]:
    """Price a job on the bike that was found. Nothing is booked until it is confirmed."""
    if "ticket" not in call.session:
        raise ToolError("find the ticket first")
    (price,) = call.rows("SELECT dollars FROM prices WHERE job = ?", job)
    token = call.issue_token("repair", ticket=call.session["ticket"], job=job)
    return {"price": f"${price['dollars']}", "token": token}


@tool
def confirm_repair(call: Context, token: str) -> dict[str, Any]:
    """Book the job that was quoted, once the caller has agreed to its price."""
    quote = call.spend_token("repair", token)
    call.rows("INSERT INTO repairs (ticket, job) VALUES (?, ?)", quote["ticket"], quote["job"])
    return {"status": "booked"}


@tool
def end_call(call: Context) -> dict[str, Any]:
    """Hang up. You may still say goodbye afterwards."""
    call.end_call()
    return {"ending": True}
