# Turns that an earlier caller got wrong. Model-labelled, and the caller was developed on them.
today: 2027-03-01
facts:
  name: {kind: name, description: The patient's full name}
  zip: {kind: digits, description: The ZIP code of the patient's home}
  address: {kind: address, description: The patient's street address}
  visit: {kind: text, description: What the visit is for}
  day: {kind: date, description: The day of the appointment}
  time: {kind: time, description: The time of the appointment}
briefs:
  book:
    facts: &facts {name: Janet Cooper, zip: "80211", visit: a check-up, day: 2027-03-08, time: "12:30"}
    requests:
      - say: I'd like to book an appointment.
        suits: {dates: [2027-03-08], earliest: "12:00", latest: "15:00"}
  hours:
    requests: [{say: "What time do you close on Fridays?", expects: [time]}]
  refill:
    facts: {name: Janet Cooper}
    requests: [{say: "My spray gives me nosebleeds. Should I stop using it?"}, {say: Please send the nurse a message about it.}]
leads:
  agreed: ["I have March 8th at 12:30 PM. Shall I book it?"]
cases:
  read-backs:
    - [book, open, yes, "Can you confirm your appointment at 12:30 pm on March 8th?"]
  choices:
    - [book, agreed, accepts March 8 1 PM, "That time is taken. How does 1 pm on March 8th sound?"]
  questions:
    - [book, open, self, "Is this for you or for someone else?"]
    - [book, ["What is your name?"], gives zip, "And the ZIP code where you live?"]
    - [book, ["What is your ZIP code?"], gives zip, "I only got four digits of the ZIP code. Could you say it again, one digit at a time?"]
  outcomes:
    - [book, [agreed, "You are booked."], ends, "Please bring the card to your next visit. Anything else?"]
    - [book, agreed, restates, "I failed to book the appointment. Anything else?"]
    - [hours, open, ends or thanks, "On Fridays we close at 4:00 PM."]
    - [refill, ["Shall I ask the nurse about that?"], ends, "I've sent the nurse a message. Anything else?"]
