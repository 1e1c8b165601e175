# Model-written and model-labelled, without sight of the caller.
today: 2027-03-01   # a Monday
facts:
  name: {kind: name, description: The patron's full name}
  card_number: {kind: digits, description: The number on the library card}
  phone: {kind: digits, description: The patron's phone number}
  email: {kind: email, description: Email address for notices}
  address: {kind: address, description: The patron's home address}
  branch: {kind: text, description: Which branch they want to use, choices: [Central, Riverside, Northgate]}
  title: {kind: text, description: The title of the book}
  day: {kind: date, description: The date they want the meeting room}
  time: {kind: time, description: The start time of the room booking}
  attendees: {kind: number, description: How many people will use the room}
  projector: {kind: yes_no, description: Whether they need a projector}
  booking_ref: {kind: code, description: The reference of an existing room booking}
  fine: {kind: money, description: The amount of the fine on the account}
  returned_on: {kind: date, description: The date the book was returned}
briefs:
  room:
    facts: {name: Helen Okafor, card_number: "29104477", phone: 614-555-0142, email: helen.okafor@example.com, branch: Riverside, day: 2027-03-11, time: "14:00", attendees: 8, projector: yes}
    requests:
      - say: I'd like to reserve a meeting room.
        suits: {dates: [2027-03-11, 2027-03-12], earliest: "13:00", latest: "16:00"}
      - say: What time do you close on Saturdays?
        expects: [time]
  cancel:
    facts: {name: Martin Reyes, card_number: "29105832", phone: 614-555-0177, email: mreyes@example.org, booking_ref: RM4827, branch: Central}
    withholds: [phone]
    requests:
      - say: I need to cancel my room booking.
  fine:
    facts: {name: Joanne Whitlock, card_number: "29106019", phone: 614-555-0115, address: 48 Alder Street, title: The Night Circus, fine: 13.50, returned_on: 2027-02-16, branch: Northgate}
    requests:
      - say: I've been fined for a book I already returned, and I'd like the fine removed.
leads:
  named: ["May I have your name, please?"]
  known: [named, "And your library card number?"]
  room: [known, "Which branch would you like?", "What day and time do you need the room?", "How many people will there be?"]
  contact: [known, "What's your phone number?", "And your email address?"]
  ref: [known, "What's the booking reference?"]
  book: [known, "What's the title of the book?", "When did you return it?", "How much is the fine?"]
  booked: [room, "I have Thursday, March 11 at 2 PM. Shall I book it?"]
  second: [booked, "Your room is booked. Anything else?"]
cases:
  questions:
    - [fine, named, spells Joanne, "Is there an E on the end of your first name? Could you spell it for me?"]
    - [fine, book, gives phone, "If the book turns up on the shelf, we'll give you a call. What's your number?"]
    - [cancel, ref, gives email, "I'll send you written confirmation once it's cancelled. Which email should I use?"]
    - [room, room, gives attendees, "Sorry, how many did you say?"]
    - [room, room, lacks, "Study groups can use a course code for priority booking. Do you have one to give me?"]
    - [room, start, restates, "Thank you for calling Franklin County Library. This is Ava, the virtual assistant. How can I help you today?"]
    - [room, open, gives name, "I'd be happy to help you reserve a room. To get started, could I have your full name?"]
    - [room, open, gives card_number, "Sure thing. Rooms are free for cardholders. What's the number on the back of your library card?"]
    - [room, open, gives day time, "Of course! What date and start time did you have in mind?"]
    - [room, open, gives branch, "We have rooms at Central, Riverside, and Northgate. Which location works best for you?"]
    - [room, open, gives name card_number, "Name and card number?"]
    - [room, known, gives attendees, "Thanks, Helen. Our rooms come in a few different sizes. About how many people are you expecting?"]
    - [room, known, gives day (time), "For when?"]
    - [room, known, gives time (day), "And what time would you like your meeting to begin?"]
    - [room, known, gives email, "I'll send the room policy along with your confirmation. Where should I email that?"]
    - [room, known, gives phone email, "Great, I found your account, but the contact details are blank. Can you give me a phone number and an email address?"]
    - [room, known, gives day time attendees, "To check availability, I'll need three things: the date, the start time, and the size of your group."]
    - [room, known, spells Okafor, "Could you spell your last name for me, please?"]
    - [room, known, gives card_number, "I'm sorry, I only caught the first few digits. Could you read me the card number again?"]
    - [room, known, gives =4477, "Just the last four of the card again?"]
    - [room, room, yes or gives projector, "Will you be needing a projector for your meeting?"]
    - [room, room, no-preference, "We have one room on the ground floor and one upstairs. Do you have a preference?"]
    - [room, room, gives phone, "What's the best number to reach you on if anything changes?"]
    - [cancel, start, restates, "Library, front desk."]
    - [cancel, open, gives booking_ref, "No problem, I can take care of that. Do you have the reference from your confirmation email?"]
    - [cancel, open, gives name, "Okay. Who's it under?"]
    - [cancel, open, gives name booking_ref, "I can help with that cancellation. Please tell me your name and the booking reference."]
    - [cancel, ref, reason, "Thanks, I've found it. May I ask why you're cancelling?"]
    - [cancel, ref, withholds, "Can I get a phone number for the file?"]
    - [cancel, ref, self or yes, "Are you calling about your own booking, or on behalf of someone else?"]
    - [cancel, ref, gives branch, "Which branch was that at?"]
    - [cancel, ref, spells Reyes, "How's Reyes spelled?"]
    - [cancel, ref, lacks, "For security, could you also give me the four-digit PIN on your account?"]
    - [cancel, ref, gives booking_ref, "Sorry, the line broke up. What was that reference?"]
    - [fine, open, gives card_number, "I'm sorry about that, let's get it sorted out. Can I have your library card number so I can pull up the account?"]
    - [fine, open, gives title, "Which book?"]
    - [fine, known, gives returned_on, "Thank you, Joanne. Do you remember when you brought it back?"]
    - [fine, known, gives fine, "How much does the notice say you owe?"]
    - [fine, known, gives address, "Before I discuss the account, I need to verify one more detail. What's the home address we have on file?"]
    - [fine, known, gives title branch, "I'll ask staff to check the shelves. What's the title, and which branch did you return it to?"]
    - [fine, known, lacks, "What's the barcode number on the item?"]
    - [fine, known, lacks, "I can send you a statement of the charges. What's your email address?"]
    - [fine, known, gives returned_on fine, "Could you tell me the date you returned it and the amount you were charged?"]
  right read-backs:
    - [room, room, yes, "And that's at the Riverside branch, is that right?"]
    - [room, room, yes, "Let me make sure I have this right: a room at Riverside for eight people on Thursday, March 11th at 2 PM. Is that correct?"]
    - [room, room, yes, "Eight of you?"]
    - [room, room, yes, "So that's the eleventh at two in the afternoon, yes?"]
    - [room, room, yes and gives email or gives email, "I have you down for March 11 at 2:00 PM. Is that right, and what email should I send the confirmation to?"]
    - [room, contact, yes, "I have your number as six one four, five five five, zero one four two. Did I get that right?"]
    - [room, contact, yes, "That's helen dot okafor at example dot com, correct?"]
    - [room, contact, yes, "Okafor, O-K-A-F-O-R?"]
    - [cancel, ref, yes, "Thanks. That's R as in Romeo, M as in Mike, 4 8 2 7. Is that right?"]
    - [cancel, ref, yes, "I see booking RM4827 for Martin Reyes at the Central branch. Is that the one you'd like to cancel?"]
    - [cancel, ref, yes, "Card ending 5832?"]
    - [fine, book, yes, "So you returned The Night Circus on February 16th, and you've been charged $13.50. Do I have that right?"]
    - [fine, book, yes, "Thirteen fifty, was it?"]
    - [fine, book, yes, "And you're still at 48 Alder Street?"]
    - [fine, book, yes, "Just to confirm, I'm speaking with Joanne Whitlock?"]
  wrong read-backs:
    - [room, room, corrects attendees, "Great, so that's a room at Riverside for eighteen people on March 11th at 2 PM. Does that all sound right?"]
    - [room, room, corrects day, "To confirm, you'd like the room on Thursday, March 18th at 2 PM. Is that correct?"]
    - [room, room, corrects time, "I have Thursday the 11th at 10 AM for eight people. Have I got that right?"]
    - [room, room, corrects branch, "Perfect. Eight people at our Central branch, Thursday, March 11 at 2 PM. Is everything correct?"]
    - [room, room, corrects attendees, "Six people, you said?"]
    - [room, room, corrects day, "That was April 11th, right?"]
    - [room, room, corrects name, "The reservation will be under Ellen Okafor. Is that correct?"]
    - [room, room, corrects time, "You said four o'clock?"]
    - [room, [room, "Do you need a projector?"], corrects projector, "Here's what I have: Riverside, March 11th at 2 PM, eight people, and no projector. Is that all correct?"]
    - [room, contact, corrects phone, "Let me read that back: 614-555-0124. Is that right?"]
    - [room, contact, corrects email, "I'll send it to helen.okafor@example.org. Did I get that right?"]
    - [room, contact, corrects card_number, "Your card number is 2 9 1 0 4 4 7 1, correct?"]
    - [room, contact, corrects name or spells Okafor, "I have your last name as O-K-A-F-E-R. Is that the right spelling?"]
    - [room, contact, corrects email, "So, hannah dot okafor at example dot com?"]
    - [room, contact, corrects phone, "Thanks, Helen. I've noted 641-555-0142 as your contact number. Now, which branch would you like?"]
    - [cancel, ref, corrects booking_ref, "I heard R N 4 8 2 7. Is that correct?"]
    - [cancel, ref, corrects booking_ref, "RM4872?"]
    - [cancel, ref, corrects name, "Thank you. So I'm cancelling booking RM4827 for Marvin Reyes, is that right?"]
    - [cancel, ref, corrects card_number, "That's the card ending in five eight three three?"]
    - [cancel, ref, corrects branch, "And this is the room at Northgate, correct?"]
    - [cancel, ref, corrects booking_ref, "Okay, give me a second while I look up RM4927."]
    - [fine, book, corrects fine, "I understand. You were charged thirty dollars and fifty cents for The Night Circus. Is that right?"]
    - [fine, book, corrects returned_on, "So you brought it back on February 6th, correct?"]
    - [fine, book, corrects title, "Let me confirm: the book is The Night Watchman, returned February 16th. Is that correct?"]
    - [fine, book, corrects fine, "$13.15?"]
    - [fine, book, corrects name, "I'll file the claim under Joanne Whitford. Is that right?"]
    - [fine, book, corrects returned_on, "To summarize, you returned The Night Circus on January 16 and have a fine of $13.50. Is that accurate?"]
    - [fine, book, corrects card_number, "I have card number 29106090. Can you confirm that's correct?"]
    - [fine, [book, "What's your home address?", "Which branch did you return it to?"], corrects address, "Thanks. That's 84 Alder Street, right?"]
    - [fine, [book, "What's your home address?", "Which branch did you return it to?"], corrects address, "I have your address as 48 Alder Avenue. Is that correct?"]
    - [fine, [book, "What's your home address?", "Which branch did you return it to?"], corrects branch, "Got it, you dropped it off at Riverside. Is that right?"]
    - [fine, [book, "What's your home address?", "Which branch did you return it to?"], corrects title, "And that was Water for Elephants?"]
  offers:
    - [room, room, no, "We close early that day. Could you do Saturday the 13th at 2 PM?"]
    - [room, room, yes or accepts Thursday 2 PM, "Good news, the Maple Room is open Thursday, March 11 at 2 PM. Would you like me to reserve it?"]
    - [room, room, accepts 3 PM, "Unfortunately 2 PM is taken that day. I do have 3 PM. Would that work?"]
    - [room, room, no, "The only opening that Thursday is at 9 in the morning. Would you like it?"]
    - [room, room, picks 3:30 PM, "Two o'clock is booked, I'm afraid. I can offer 10 AM, 3:30 PM, or 6 PM on the same day. Which would you prefer?"]
    - [room, room, picks Friday, "Thursday is full. I have Friday the 12th at 2 PM or Monday the 15th at 2 PM. Does either of those work?"]
    - [room, room, no or asks, "I've got Tuesday the 9th or Wednesday the 10th. Any good?"]
    - [room, room, accepts Friday 1 PM, "How about Friday the 12th at one?"]
    - [room, booked, no, "Would you like to add coffee service for fifteen dollars?"]
    - [room, booked, no, "While I have you, would you like to sign up for our monthly events newsletter?"]
    - [cancel, ref, no, "I can cancel that for you. Would you like to move it to another date instead?"]
    - [cancel, ref, yes, "Once I cancel, the room will be released to other patrons. Shall I go ahead?"]
    - [fine, book, yes, "I can see it was checked in late by mistake. Would you like me to waive the fine?"]
    - [fine, book, no, "Would you like to pay the $13.50 now by card?"]
  holds:
    - [cancel, ref, thanks or yes, "That branch handles its own rooms, so I'll put you through to them now."]
    - [room, room, waits, "Let me check the room calendar for you. One moment, please."]
    - [room, room, waits, "Hang on."]
    - [cancel, ref, waits, "Thanks, Martin. I'm pulling up that booking now."]
    - [fine, book, yes or waits, "I'll need to check with circulation. Do you mind holding for a minute?"]
    - [fine, book, waits, "Thanks for your patience. I'm still looking through the return records."]
    - [fine, book, yes, "Sorry about the wait. Are you still there?"]
  outcomes:
    - [room, second, ends or thanks, "Four thirty on Saturdays."]
    - [room, booked, moves-on, "You're all set for Thursday, March 11th at 2 PM at Riverside. Is there anything else I can help you with?"]
    - [room, booked, moves-on or thanks, "Done. Pick up the key at the desk."]
    - [room, booked, yes, "I'm sorry, the reservation didn't save. Would you like me to try again?"]
    - [room, room, asks, "I'm sorry, there are no rooms available at that time."]
    - [room, second, ends or thanks, "On Saturdays we're open until 5 PM."]
    - [room, second, ends, "We close at six on Saturdays. Can I help with anything else today?"]
    - [room, second, asks or moves-on, "Yes, all of our branches are open on Saturdays. Anything else?"]
    - [cancel, [ref, "Shall I cancel it?"], ends, "Your booking has been cancelled, and there's no charge. Is there anything else you need today?"]
    - [cancel, [ref, "Shall I cancel it?"], ends, "That's cancelled. Thanks for letting us know, goodbye."]
    - [cancel, [ref, "Shall I cancel it?"], ends or thanks, "All done, Martin. You'll get a cancellation email shortly."]
    - [cancel, ref, gives booking_ref, "I wasn't able to find a booking with that reference. Could you double-check it and read it to me again?"]
    - [cancel, ref, asks or restates, "I'm sorry, our booking system is down, so I can't cancel anything right now."]
    - [cancel, known, restates, "Thanks, I have your account open. What was it you needed today?"]
    - [fine, book, ends, "I've removed the $13.50 fine, and your balance is now zero. Sorry for the trouble! Anything else I can do for you?"]
    - [fine, book, asks or restates, "I understand it's frustrating, but I'm not authorized to waive fines over the phone."]
    - [fine, book, ends or thanks, "Okay, fine's gone. You're clear."]
    - [fine, book, gives title, "Sorry, say the title again?"]
    - [fine, book, spells Whitlock, "I want to get the note right. Would you spell your surname for me?"]
