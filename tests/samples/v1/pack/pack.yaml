version: 1
name: lamps
description: A lamp shop's help line, with a front desk and a repair desk.
today: 2027-03-01

agents:
  front:
    prompt: [prompts/shop.md, prompts/front.md]
    tools: [find_lamp, end_call]
    handoffs: {repairs: The lamp is broken.}
  repairs:
    prompt: [prompts/shop.md]
    tools: [order_bulb, end_call]

caller_tools: [flip_switch]

facts:
  serial:
    kind: digits
    asked_as: [serial number]
    answer: The serial number is {}.

offers:
  bulb: [new bulb]

ignore:
  orders: [id]
