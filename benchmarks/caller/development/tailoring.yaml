# Model-written and model-labelled, without sight of the caller.
today: 2027-10-05   # a Tuesday
facts:
  name: {kind: name, description: The customer's name}
  phone: {kind: digits, description: The customer's phone number}
  email: {kind: email, description: The customer's email address}
  garment: {kind: text, description: The type of garment}
  alteration: {kind: text, description: The work that needs doing}
  item_count: {kind: number, description: How many items they are bringing}
  fitting_date: {kind: date, description: The day of the fitting}
  fitting_time: {kind: time, description: The time of the fitting}
  needed_by: {kind: date, description: The date the finished garment is needed by}
  returning: {kind: yes_no, description: Whether they have been to the shop before}
  ticket: {kind: code, description: The order ticket number}
  color: {kind: text, description: The fabric color, choices: [navy, charcoal, black]}
  delivery_address: {kind: address, description: Where to deliver the finished order}
  price_paid: {kind: money, description: What they paid for the work}
briefs:
  fitting:
    facts: {name: Ian Prescott, phone: 312-555-0139, email: ian.prescott@example.com, garment: trousers, alteration: hemming, item_count: 3, fitting_date: 2027-10-08, fitting_time: "17:30", needed_by: 2027-10-22, returning: no}
    requests:
      - say: I'd like to book a fitting for some alterations.
        suits: {dates: [2027-10-07, 2027-10-08], earliest: "16:00", latest: "19:00"}
  order:
    facts: {name: Victor Adeyemi, phone: 773-555-0104, email: vadeyemi@example.net, garment: suit, ticket: TS5916, color: charcoal, delivery_address: 1240 Fulton Street, returning: yes}
    requests:
      - say: I want to change the fabric color on my order.
      - say: When will the order be ready?
        expects: [date]
  redo:
    facts: {name: Claire Beaumont, phone: 312-555-0168, garment: dress, alteration: zipper replacement, ticket: AL3074, price_paid: 45.00, needed_by: 2027-10-15}
    requests:
      - say: The repair you did has already come apart, and I'd like it redone.
leads:
  named: ["What's your name?"]
  job: [named, "What type of garment is it?", "What work needs doing?", "How many items?"]
  when: [job, "What day and time would you like to come in?", "When do you need them finished by?"]
  contact: [named, "What's your phone number?", "What's your email address?"]
  booked: [when, "I have Friday, October 8 at 5:30 PM. Shall I book it?"]
  ticket: [named, "What's your ticket number?"]
  color: [ticket, "Which color would you like?"]
  changed: [color, "Shall I make that change?"]
  repair: [ticket, "What type of garment is it?", "What work did we do?", "How much did you pay?"]
cases:
  questions:
    - [redo, repair, lacks, "We can send a courier to collect it. What's your address?"]
    - [redo, repair, spells Beaumont, "I'm writing up a new ticket. Could you spell your last name?"]
    - [order, color, gives color, "Sorry, which color?"]
    - [order, color, gives phone, "If the cutter has a question, what number should he call?"]
    - [order, ticket, yes or gives returning, "Have you ordered from us before?"]
    - [fitting, when, lacks or no, "Do you have a gift certificate number to apply?"]
    - [fitting, when, no-preference, "Would you like the finished trousers on hangers or folded?"]
    - [fitting, when, gives phone email, "Finally, may I have a phone number and an email address for the booking?"]
    - [fitting, job, gives item_count, "So I can allow enough time, could you tell me again how many pieces you're bringing?"]
    - [fitting, start, restates, "Good afternoon, Marlowe and Sons Tailoring. How may I be of service?"]
    - [fitting, open, gives garment (item_count), "Certainly, I'd be happy to arrange that. What kind of garment will you be bringing in?"]
    - [fitting, open, no or gives returning, "Of course. Have you visited us before?"]
    - [fitting, open, gives fitting_date (fitting_time), "Sure, when can you come in?"]
    - [fitting, open, gives name phone, "I can set that up for you. May I take your name and a contact number?"]
    - [fitting, open, gives garment alteration (item_count), "Absolutely. What's the garment, and what would you like done to it?"]
    - [fitting, [named, "What type of garment is it?"], gives alteration, "And what do the trousers need? For example, hemming, tapering, or taking in the waist."]
    - [fitting, [named, "What type of garment is it?"], gives item_count, "How many pairs?"]
    - [fitting, job, gives needed_by, "Our usual turnaround is seven to ten days. Is there a date you need them back by?"]
    - [fitting, job, gives fitting_date fitting_time, "Fittings take about twenty minutes. Which day and time would be most convenient?"]
    - [fitting, job, lacks, "Do you happen to know your inseam measurement?"]
    - [fitting, job, no-preference, "We have two tailors, Rosa and Henry. Is there one you'd prefer to see?"]
    - [fitting, job, gives fitting_time (fitting_date), "We're open ten to seven. What time were you thinking?"]
    - [fitting, job, spells Prescott, "Could I have the spelling of your surname, please?"]
    - [fitting, when, gives email, "Lovely. Which email address should I use for the calendar invite?"]
    - [fitting, when, gives phone, "We'll text you when they're ready. What's your cell?"]
    - [fitting, when, gives needed_by, "Pardon me, when did you say you need them by?"]
    - [fitting, when, self or yes, "And are the trousers for yourself?"]
    - [order, start, restates, "Marlowe's."]
    - [order, open, gives ticket, "Let me see if we've started cutting yet. Could you read me the number on your order ticket?"]
    - [order, open, gives name ticket, "I can look into that. Please give me your name and ticket number."]
    - [order, open, gives color, "To what?"]
    - [order, ticket, gives color, "Thank you, Mr. Adeyemi. That cloth comes in navy, charcoal, and black. Which would you like?"]
    - [order, ticket, gives garment, "Which piece is this for?"]
    - [order, ticket, spells Adeyemi, "I'm sorry, I want to be sure I have your last name right. Could you spell it out?"]
    - [order, ticket, lacks, "Do you have the swatch number from the sample book?"]
    - [order, color, keeps or yes, "Noted. Should the lining and buttons stay as they are?"]
    - [order, color, gives delivery_address, "While I have the order open, where would you like it delivered?"]
    - [order, color, reason, "May I ask what made you change your mind?"]
    - [order, color, gives email, "I'll need to send a revised order form. What's your email?"]
    - [redo, open, gives ticket, "I'm so sorry, that shouldn't have happened. Do you still have your ticket number?"]
    - [redo, open, gives garment, "Oh dear. What was the item?"]
    - [redo, ticket, gives alteration (garment), "Thank you, Claire. What work did we do on it originally?"]
    - [redo, ticket, gives price_paid, "What did we charge you?"]
    - [redo, ticket, gives needed_by, "We'll make this a priority. How soon do you need it back?"]
    - [redo, ticket, lacks, "Do you remember which of our tailors worked on it?"]
    - [redo, ticket, gives ticket, "Apologies, I didn't get all of that. Would you repeat the ticket number?"]
    - [redo, ticket, gives phone needed_by, "I'll pass this to our head tailor. What's your phone number, and when do you need the garment by?"]
  right read-backs:
    - [order, ticket, yes, "I have a suit on order for Victor Adeyemi. Is that the one?"]
    - [redo, repair, yes, "Forty-five dollars, you said?"]
    - [fitting, contact, yes, "And your email is ian dot prescott at example dot com. Have I got that right?"]
    - [fitting, job, yes, "So that's three pairs of trousers to be hemmed. Is that right?"]
    - [fitting, job, yes, "Prescott, P-R-E-S-C-O-T-T?"]
    - [fitting, when, yes, "To confirm, your fitting would be Friday, October 8th at 5:30 PM, and you need the trousers by October 22nd. Correct?"]
    - [fitting, when, yes, "Friday, half five?"]
    - [fitting, contact, yes, "I have 312-555-0139. Is that the right number?"]
    - [order, color, yes, "You'd like order TS5916 made in charcoal. Do I have that right?"]
    - [order, color, yes, "Charcoal, yeah?"]
    - [order, color, yes, "And we're still delivering to 1240 Fulton Street?"]
    - [redo, repair, yes, "So we replaced the zipper on your dress for $45, and it has come apart. Is that correct?"]
    - [redo, repair, yes, "A L three oh seven four?"]
    - [redo, repair, yes and gives needed_by or gives needed_by, "That's ticket AL3074, correct? And when do you need the dress by?"]
  wrong read-backs:
    - [fitting, job, corrects item_count, "Very good, two pairs of trousers for hemming. Is that correct?"]
    - [fitting, job, corrects garment, "So you're bringing three skirts to be hemmed. Did I get that right?"]
    - [fitting, job, corrects alteration, "I have three pairs of trousers for tapering. Is that right?"]
    - [fitting, job, corrects name, "Ian Preston?"]
    - [fitting, job, corrects item_count, "Five items, was it?"]
    - [fitting, when, corrects fitting_time, "Let me read that back: Friday, October 8th at 3:30 PM, for three pairs of trousers. Is that correct?"]
    - [fitting, when, corrects fitting_date, "You asked for Saturday, October 9th at 5:30 PM. Is that right?"]
    - [fitting, when, corrects needed_by, "And you need everything finished by October 12th, correct?"]
    - [fitting, when, corrects needed_by, "So the fitting is October 8th at 5:30, with the work due November 22nd. Does that all sound right?"]
    - [fitting, contact, corrects phone, "That's three one two, five five five, zero one nine three. Correct?"]
    - [fitting, contact, corrects email, "I'll send the invite to ian.prescot@example.com, with one T. Is that right?"]
    - [fitting, [named, "Have you been here before?"], corrects returning, "So you're a returning customer, is that right?"]
    - [fitting, booked, corrects fitting_time, "Excellent, you're booked for Friday, October 8th at 1:30 PM. Is there anything else?"]
    - [fitting, booked, corrects fitting_date, "You're in the book. See you Monday the 11th at 5:30."]
    - [order, color, corrects color, "Just to confirm, I'm changing your suit to black. Is that correct?"]
    - [order, color, corrects ticket, "That's ticket T S five nine six one, to be made in charcoal. Right?"]
    - [order, color, corrects name, "The order is under Hector Adeyemi, correct?"]
    - [order, color, corrects garment, "And this is for the overcoat, is that right?"]
    - [order, color, corrects ticket, "PS5916?"]
    - [order, [color, "What's the delivery address?"], corrects delivery_address, "We'll deliver to twelve fourteen Fulton Street. Is that correct?"]
    - [order, [color, "What's the delivery address?"], corrects delivery_address, "1240 Felton Street?"]
    - [order, contact, corrects email, "The revised form will go to vadeyemi at example dot org. Is that right?"]
    - [order, contact, corrects phone, "I have your phone number as 773-555-0140. Could you confirm?"]
    - [order, changed, corrects color, "All done, your suit will now be made in navy. Anything else I can help with?"]
    - [redo, repair, corrects price_paid, "I see. You paid fifty-four dollars for the zipper, is that right?"]
    - [redo, repair, corrects garment, "So it's the zipper on your jacket that's come apart. Correct?"]
    - [redo, repair, corrects ticket, "I have the ticket as AL3047. Is that correct?"]
    - [redo, repair, corrects alteration, "And the original job was a hem repair on the dress, right?"]
    - [redo, repair, corrects name or spells Beaumont, "Is that B-E-A-U-M-O-N-D?"]
    - [redo, repair, corrects price_paid, "Forty-nine, was it?"]
    - [redo, [repair, "When do you need it by?", "What's your phone number?"], corrects needed_by, "Understood, you need the dress back by Saturday, October 16th. Is that right?"]
    - [redo, [repair, "When do you need it by?", "What's your phone number?"], corrects phone, "Rosa will ring you on 312-555-0186. Is that the correct number?"]
  offers:
    - [order, color, no, "The charcoal is on back order for a week. Would you like to go with black instead?"]
    - [fitting, when, picks 6:15 PM, "Friday there's a 1:15 and a 6:15."]
    - [fitting, when, yes or accepts Friday 5:30 PM, "Henry is free on Friday at 5:30. Shall I reserve that for you?"]
    - [fitting, when, accepts 6 PM, "Five thirty's taken. Six?"]
    - [fitting, when, picks 4:30 PM, "On Friday I can offer 11 AM, 2 PM, or 4:30 PM. Which would suit you best?"]
    - [fitting, when, no, "Friday evening is fully booked, I'm afraid. Would Friday at noon work instead?"]
    - [fitting, when, accepts Thursday 5:30 PM, "We're closing early this Friday. Could you come on Thursday the 7th at 5:30 PM?"]
    - [fitting, when, picks Thursday, "I have Thursday at 6 PM or Saturday at 10 AM. Do you have a preference?"]
    - [fitting, when, no or asks, "Next week I've got Monday or Tuesday, both at ten."]
    - [fitting, when, no, "For an extra $20 per item, we offer 48-hour express service. Would you like that?"]
    - [order, color, yes, "We haven't cut the cloth yet, so there's no charge to switch to charcoal. Would you like me to go ahead?"]
    - [order, color, no, "A matching waistcoat would look very smart in charcoal. May I add one for $140?"]
    - [redo, repair, yes, "Our work is guaranteed for ninety days. Would you like us to redo it free of charge?"]
    - [redo, repair, no, "Want it dry cleaned too? Twelve dollars."]
  holds:
    - [redo, repair, yes, "Sorry to keep you. Still there?"]
    - [fitting, when, waits, "Allow me a moment to check the appointment book."]
    - [order, color, waits, "Let me make sure we have enough charcoal in stock. I'll be right back."]
    - [order, color, yes or waits, "I need to ask the workroom. Would you mind waiting a moment?"]
    - [redo, ticket, waits, "Hold on, let me grab the slip."]
    - [redo, ticket, waits, "Thank you. I'm looking up the original order now, and I appreciate your patience."]
  outcomes:
    - [order, ticket, gives ticket, "I can't find an order under that number. Could you take another look at the ticket and read it to me?"]
    - [fitting, booked, ends, "Your fitting is confirmed for Friday at 5:30 PM. Please bring the shoes you plan to wear. May I help with anything else?"]
    - [fitting, booked, ends, "Booked. See you Friday, bye."]
    - [fitting, booked, thanks or ends, "Wonderful, that's all arranged. You'll receive a reminder the day before."]
    - [fitting, booked, yes, "I do apologize, the calendar didn't accept that booking. Shall I try once more?"]
    - [fitting, when, asks, "I'm sorry, we have no fittings left on Friday."]
    - [order, changed, moves-on, "I've updated your order to charcoal. Is there anything else I can assist you with today?"]
    - [order, changed, moves-on or thanks, "Right, charcoal it is. That's changed."]
    - [order, color, asks or restates, "Unfortunately the fabric has already been cut, so we can no longer change the color."]
    - [order, [changed, "That's changed. Anything else?"], ends, "Your suit should be ready on Friday, October 29th. Do you need anything else?"]
    - [order, [changed, "That's changed. Anything else?"], asks or moves-on, "Our tailors are working on it, and it's coming along nicely. Anything else?"]
    - [order, [changed, "That's changed. Anything else?"], thanks or ends, "November 3rd."]
    - [redo, [repair, "Would you like us to redo it for free?"], ends, "I've put in a free redo for your dress. Just drop it off any time we're open. Is there anything else I can do for you?"]
    - [redo, [repair, "Would you like us to redo it for free?"], ends, "That's all set up, and again, I'm sorry for the trouble. Have a good afternoon."]
    - [redo, repair, asks or restates, "I'm sorry, but that order is outside our guarantee period, so I can't authorize a redo."]
    - [redo, repair, gives price_paid, "Sorry, how much did you say?"]
    - [redo, named, restates, "Thanks, Claire. Remind me what you're calling about?"]
