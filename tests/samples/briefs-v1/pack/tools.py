import datetime

from packs import Context, matching, tool


@tool
def book_table(
    call: Context, phone: str, guests: int, day: datetime.date, time: datetime.time, high_chair: bool
) -> str:
    """Book a table."""
    row = (matching.digits(phone), guests, str(day), str(time), high_chair)
    call.rows("INSERT INTO bookings VALUES (?, ?, ?, ?, ?)", *row)
    return "booked"


@tool
def end_call(call: Context) -> str:
    """Hang up."""
    call.end_call()
    return "ending"
