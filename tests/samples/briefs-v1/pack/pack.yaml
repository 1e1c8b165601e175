version: 1
name: bistro
description: The phone at a small restaurant.
today: 2027-03-01

agents:
  host:
    prompt: [prompt.md]
    tools: [book_table, end_call]

facts:
  name: {kind: name}
  phone: {kind: digits, description: a phone number to reach the guest on}
  email: {kind: email}
  party_size: {kind: number, description: how many people are coming}
  day: {kind: date, description: the day of the booking}
  time: {kind: time, description: the time of the booking}
  seating: {kind: text, description: where they want to sit, choices: [indoor, patio]}
  allergy: {kind: text, description: any food allergy in the party}
  high_chair: {kind: yes_no, description: a high chair is needed}

offers:
  waitlist: a place on the waiting list
  newsletter:

routines:
  book:
    - {say: "How can I help you?", hears: request}
    - {say: "Shall I book the table?", hears: yes}
    - tool: book_table
      arguments: {phone: <phone>, guests: <party_size>, day: <day>, time: <time>, high_chair: <high_chair>}
    - say: I've booked your table for <party_size> people.
