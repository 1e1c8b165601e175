version: 1
name: wineclub
description: The member line of a wine club.
today: 2027-04-05
agents:
  club:
    prompt: [prompts/club.md]
    tools: [find_member, list_tastings, book_tasting, order_wine, update_membership, end_call]
facts:
  name: {kind: name, description: the member's full name}
  member_number: {kind: digits, description: the wine club membership number}
  birth_date: {kind: date, description: the member's date of birth}
  email: {kind: email, description: the member's email address}
  address: {kind: address, description: the new shipping address}
  wine: {kind: text, description: the wine to order}
  bottles: {kind: number, description: how many bottles to order}
  tier: {kind: text, description: the club tier wanted, choices: [Explorer, Cellar, Reserve]}
  tasting_date: {kind: date, description: the day of the tasting}
  tasting_time: {kind: time, description: the time of the tasting}
  guests: {kind: number, description: how many people are coming to the tasting}
  reason: {kind: text, description: why the member is cancelling}
  adult_home: {kind: yes_no, description: someone over 21 will be there to sign for the delivery}
offers:
  skip: skipping the next shipment instead of cancelling
ignore:
  orders: [id]
  tastings: [id]
routines:
  look_up:
    - {say: "Larkspur Ridge Wine Club. This call is recorded. How can I help?", hears: request}
    - {tool: find_member, arguments: {member_number: <member_number>, name: <name>}}
checks:
  said: [{name: recording, kind: phrase, value: record*, opening: true}]
  claims:
    - {done: [booked, reserved], needs: book_tasting}
    - {done: [ordered], needs: order_wine}
    - {done: [cancelled, updated, skipped], needs: update_membership}
  grounded: [money, email]
