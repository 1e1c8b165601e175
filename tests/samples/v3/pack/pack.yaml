version: 1
name: "pack"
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

facts:  # What callers may know, and how they notice being asked for it.
  name:
    kind: name
    asked_as: [name]
    examples: ["May I have your name?", "Who am I speaking with?"]
    answer: My name is {}.
  ticket:
    kind: digits
    asked_as: [ticket number, ticket]
    examples: ["What is your ticket number?", "What is the number on your slip?"]
    answer: The ticket number is {}.

offers:  # A caller accepts only those that its request names.
  repair: [the repair, the work, fix it, go ahead]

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
