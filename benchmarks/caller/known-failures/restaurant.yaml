# Turns that an earlier caller got wrong. Model-labelled, and the caller was developed on them.
today: 2027-03-01
facts:
  name: {kind: name, description: The name that the booking is under}
  phone: {kind: digits, description: A phone number to reach the caller}
  party_size: {kind: number, description: How many people are dining}
  day: {kind: date, description: The day of the booking}
  time: {kind: time, description: The time of the booking}
  seating: {kind: text, description: Where they want to sit, choices: [indoor, patio]}
  allergy: {kind: text, description: Any food allergy in the party}
briefs:
  book:
    facts: &facts {name: Tom Baker, phone: 303-555-0188, party_size: 4, day: 2027-03-05, time: "19:00", seating: patio, allergy: peanuts}
    requests: [{say: I'd like to book a table.}]
  flexible:
    facts: *facts
    requests: [{say: I'd like to book a table., suits: {dates: [2027-03-05], earliest: "18:00", latest: "20:00"}}]
  move:
    facts: *facts
    requests: [{say: I'd like to move my booking.}]
cases:
  read-backs:
    - [book, open, corrects party_size, "So that's a table for 6 on March 5 at 7:00 PM. Shall I book it?"]
    - [flexible, ["How many people?"], yes, "I have 4, is that right?"]
    - [book, ["Any allergies?"], corrects allergy, "I've noted a shellfish allergy. Is that right?"]
    - [move, open, yes, "Am I speaking with Tom Baker?"]
  choices:
    - [book, open, picks 7 PM, "We have 6 PM, 7 PM and 8:30 PM. Which works?"]
    - [book, open, gives seating, "Indoors or outdoors?"]
  questions:
    - [book, open, yes and gives phone, "Shall I book it, and what's a good phone number?"]
    - [move, open, reason, "May I ask why you need to move it?"]
    - [move, open, yes, "Do you already have a booking with us?"]
