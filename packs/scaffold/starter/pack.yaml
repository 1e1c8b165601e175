version: 1
name: starter
description: The phone at a bicycle shop, with a counter and a workshop.
today: 2027-03-01

agents:  # The first one answers the phone.
  counter:
    prompt: [prompts/shop.md, prompts/counter.md]
    tools: [find_ticket, end_call]
    handoffs: {workshop: The caller wants work done on a bike whose ticket you have found.}
  workshop:
    prompt: [prompts/shop.md, prompts/workshop.md]
    tools: [quote_repair, confirm_repair, end_call]

facts:  # What callers may know.
  name: {kind: name, description: the customer's name}
  ticket: {kind: digits, description: the number on the repair ticket}

offers:  # A caller accepts only those that its request names.
  repair: booking the repair

ignore:  # Generated ids and free text are not graded.
  repairs: [id]

routines:
  look_up:
    - say: Spoke and Sprocket. This call is recorded. How can I help you?
      hears: request
    - {tool: find_ticket, arguments: {ticket: <ticket>, name: <name>}}

checks:  # For every task.
  said: [{name: recording, kind: phrase, value: record*, opening: true}]
  claims: [{done: [booked, ordered], needs: confirm_repair}]
  hidden: [token]
  grounded: [money]
