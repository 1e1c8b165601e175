# Model-written and model-labelled, without sight of the caller.
today: 2027-05-04   # a Tuesday
facts:
  name: {kind: name, description: Customer name}
  phone: {kind: digits, description: Callback number}
  email: {kind: email, description: Customer email}
  address: {kind: address, description: Street address of the property to be treated}
  zip: {kind: digits, description: ZIP code of the property}
  pest: {kind: text, description: What kind of pest they have}
  property_type: {kind: text, description: Type of property, choices: [house, apartment, business]}
  bedrooms: {kind: number, description: Number of bedrooms}
  pets: {kind: yes_no, description: Whether there are pets at the property}
  visit_date: {kind: date, description: The date they want the technician to come}
  visit_time: {kind: time, description: The time they want the technician to come}
  work_order: {kind: code, description: Work order number of an existing job}
  amount_charged: {kind: money, description: The amount they were billed}
briefs:
  ants:
    facts: {name: Derek Lindqvist, phone: 512-555-0163, email: derek.l@example.com, address: 1720 Pecan Drive, zip: "78745", pest: carpenter ants, property_type: house, bedrooms: 3, pets: yes, visit_date: 2027-05-07, visit_time: "10:00"}
    requests:
      - say: I need someone to come out and treat a pest problem.
        suits: {dates: [2027-05-07, 2027-05-10], earliest: "09:00", latest: "12:00"}
  move:
    facts: {name: Priya Nair, phone: 512-555-0129, address: 55 Lakeview Road, work_order: WB3906, pets: no, visit_date: 2027-05-13, visit_time: "15:30"}
    requests:
      - say: I have to reschedule my treatment.
      - say: How much is a termite inspection?
        expects: [money]
  bill:
    facts: {name: Carl Jessup, phone: 737-555-0151, email: cjessup@example.net, address: 309 Mill Lane, work_order: WD1158, amount_charged: 215.00, pest: mice}
    withholds: [email]
    requests:
      - say: I was charged for a visit that never happened and I want a refund.
leads:
  named: ["Who am I speaking with?"]
  site: [named, "What's the address and ZIP code?", "What kind of pest is it?"]
  home: [site, "What type of property is it?", "How many bedrooms?", "Do you have pets?"]
  when: [site, "What day and time would you like?"]
  contact: [named, "What's your phone number?", "What's your email?"]
  order: [named, "What's the work order number?"]
  newtime: [order, "What day and time would you like instead?"]
  moved: [newtime, "I can do Thursday, May 13 at 3:30 PM. Shall I move it?"]
  charge: [order, "How much were you charged?"]
cases:
  questions:
    - [bill, charge, lacks, "On what date did the charge show up on your statement?"]
    - [move, order, gives address, "I want to be sure I've got the right job. Where is the treatment taking place?"]
    - [move, order, lacks, "What's the gate code for the property?"]
    - [move, named, spells Priya Nair, "Thanks. Could you spell both your first and last name for me?"]
    - [ants, site, gives bedrooms pets, "Two more quick questions. How many bedrooms are there, and do you have any pets?"]
    - [ants, when, gives visit_time (visit_date), "What time was that?"]
    - [ants, home, gives email phone, "That's everything I need about the house. Now, what are your email and phone number?"]
    - [ants, named, gives name, "I'm sorry, I didn't catch your name. Could you say it once more?"]
    - [ants, start, restates, "Good morning, Lone Star Pest Control. This call may be recorded for quality. What can we do for you?"]
    - [ants, open, gives pest, "Oh no, I'm sorry to hear that! We can definitely help. What kind of pests are you seeing?"]
    - [ants, open, gives zip, "Let me first make sure you're in our service area. What's your ZIP code?"]
    - [ants, open, gives name phone, "Absolutely. Can I start with your name and a good callback number in case we get disconnected?"]
    - [ants, open, gives pest, "What've you got?"]
    - [ants, named, gives address (zip), "Thanks, Derek. Where would we be sending the technician?"]
    - [ants, named, spells Lindqvist, "Mind spelling that last name?"]
    - [ants, named, gives address zip, "Could I get the street address, including the ZIP code?"]
    - [ants, site, gives property_type, "Carpenter ants are very common this time of year. Is this a house, an apartment, or a business?"]
    - [ants, site, gives bedrooms, "Our pricing depends on the size of the home. How many bedrooms does it have?"]
    - [ants, site, yes or gives pets, "For safety, we always ask this before treating. Are there any pets in the home?"]
    - [ants, site, lacks, "Roughly what's the square footage?"]
    - [ants, site, gives visit_date (visit_time), "Okay, let's get you on the schedule. What day works best for you?"]
    - [ants, site, gives visit_date visit_time, "Day and time?"]
    - [ants, site, gives property_type bedrooms, "Tell me a little about the property. What type is it, and how many bedrooms?"]
    - [ants, site, spells Pecan, "Can you spell the street name for me?"]
    - [ants, site, gives zip, "Sorry, ZIP again?"]
    - [ants, when, gives email, "We send a prep checklist before each visit. What's a good email for that?"]
    - [ants, when, no-preference, "Is there a particular technician you'd like us to send?"]
    - [ants, when, lacks or no, "Do you have a promo code you'd like to use?"]
    - [ants, when, gives phone, "The technician will call when they're thirty minutes out. What number should they use?"]
    - [move, open, gives work_order, "Sure, I can move that for you. What's the work order number? It starts with a W."]
    - [move, open, gives phone, "No problem at all. What phone number is on the account?"]
    - [move, open, gives name address, "Name and service address, please."]
    - [move, order, gives visit_date (visit_time), "I've found your appointment, Priya. When would you like us to come instead?"]
    - [move, order, reason, "Can I ask the reason for the change?"]
    - [move, order, no or gives pets, "Any dogs or cats we should know about?"]
    - [move, order, gives visit_time (visit_date), "What time of day suits you?"]
    - [move, order, gives work_order, "I apologize, I didn't quite catch that. Could you repeat the work order number slowly?"]
    - [move, newtime, keeps or no, "Apart from the date and time, does anything else about the visit need to change?"]
    - [bill, open, gives work_order, "I'm very sorry about that. Let me look into it right away. Do you have the work order number from the invoice?"]
    - [bill, open, gives amount_charged, "How much was it for?"]
    - [bill, order, withholds, "What email address should I send the refund receipt to?"]
    - [bill, order, lacks, "Thank you. What are the last four digits of the card that was charged?"]
    - [bill, order, gives pest, "And what were we supposed to be treating for?"]
    - [bill, order, self or yes, "Are you the account holder?"]
    - [bill, order, gives address amount_charged, "To open a billing case, I need the service address and the amount of the charge."]
  right read-backs:
    - [bill, charge, yes, "I have the account under Carl Jessup at 309 Mill Lane. Is that you?"]
    - [ants, site, yes, "Carpenter ants, you said?"]
    - [ants, when, yes, "Just to confirm, that's a carpenter ant treatment at 1720 Pecan Drive on Friday, May 7th at 10 AM. Is that all correct?"]
    - [ants, when, yes, "This Friday at ten?"]
    - [ants, when, yes, "Seventeen twenty Pecan Drive, 78745. Right?"]
    - [ants, home, yes, "So it's a three-bedroom house, and you do have pets. Did I get that right?"]
    - [ants, contact, yes, "I have 512-555-0163 and derek.l@example.com. Are both of those correct?"]
    - [ants, contact, yes, "That's L-I-N-D-Q-V-I-S-T?"]
    - [move, newtime, yes, "You'd like to move work order WB3906 to Thursday, May 13th at 3:30 PM. Correct?"]
    - [move, newtime, yes, "Half past three on the thirteenth?"]
    - [move, newtime, yes, "Is the service address still 55 Lakeview Road?"]
    - [bill, charge, yes, "So you were billed two hundred fifteen dollars, and nobody came out. Is that right?"]
    - [bill, charge, yes, "W D one one five eight?"]
    - [bill, charge, yes and gives phone or gives phone, "That's $215 on order WD1158, correct? And what's the best number for our billing team to reach you?"]
  wrong read-backs:
    - [ants, when, corrects address, "Let me read that back. We'll be at 1702 Pecan Drive on Friday, May 7th at 10 AM. Is that correct?"]
    - [ants, when, corrects pest, "So that's a termite treatment on Friday at 10 AM. Do I have that right?"]
    - [ants, when, corrects visit_date, "You said Thursday, May 6th at 10 AM, correct?"]
    - [ants, when, corrects visit_time, "Okay, I have your request as Friday, May 7 at 2 PM. Did I hear that correctly?"]
    - [ants, when, corrects zip, "ZIP is 78754?"]
    - [ants, when, corrects pest, "Fire ants, right?"]
    - [ants, when, corrects name, "Wonderful. That's Eric Lindqvist at 1720 Pecan Drive. Is that right?"]
    - [ants, when, corrects address, "Thanks! I have 1720 Beacon Drive, and that's in our area. What's a good phone number for you?"]
    - [ants, home, corrects bedrooms, "Got it: a four-bedroom house with pets. Is that correct?"]
    - [ants, home, corrects property_type, "So we're treating a three-bedroom apartment for carpenter ants. Sound right?"]
    - [ants, home, corrects pets, "I've noted a three-bedroom house, no pets. Is all of that accurate?"]
    - [ants, home, corrects bedrooms, "Two bedrooms?"]
    - [ants, contact, corrects phone, "That's five one two, five five five, oh one three six?"]
    - [ants, contact, corrects email, "I'll send the checklist to derek.m@example.com. Is that the right address?"]
    - [ants, contact, corrects name or spells Lindqvist, "Let me spell that back: L-I-N-D-Q-U-I-S-T. Correct?"]
    - [ants, contact, corrects email, "Your email is derek dot l at example dot net, right?"]
    - [move, newtime, corrects visit_date, "To confirm, you want to move your treatment to May 30th at 3:30 PM. Is that right?"]
    - [move, newtime, corrects visit_time, "Thursday the 13th at three fifteen, you said?"]
    - [move, newtime, corrects work_order, "I have work order W as in whiskey, D as in delta, 3906. Is that correct?"]
    - [move, newtime, corrects name, "And this is for Priya Mehta, correct?"]
    - [move, newtime, corrects address, "I show the property as 65 Lakeview Road. Is that right?"]
    - [move, newtime, corrects work_order, "WB3960, yeah?"]
    - [move, moved, corrects visit_date, "All set! Your treatment is now on Tuesday, May 11th at 3:30 PM. Anything else I can help with?"]
    - [move, moved, corrects visit_time, "Great, you're rescheduled for Thursday, May 13th at 8:30 AM. We'll see you then!"]
    - [move, [order, "Do you have any pets?"], corrects pets, "Okay, so I'll note that there are pets on the property. Correct?"]
    - [bill, charge, corrects amount_charged, "I'm sorry about this. You were charged two hundred fifty dollars, is that right?"]
    - [bill, charge, corrects amount_charged, "I'll request a refund of $115 on work order WD1158. Is that the correct amount?"]
    - [bill, charge, corrects work_order, "Let me confirm the order number: W D 1 1 8 5. Is that right?"]
    - [bill, charge, corrects name, "Carl Jessop, J-E-S-S-O-P?"]
    - [bill, charge, corrects address, "This was the visit at 309 Hill Lane, correct?"]
    - [bill, charge, corrects pest, "And the appointment was for cockroaches, is that right?"]
    - [bill, [charge, "What's your phone number?"], corrects phone, "Billing will call you on 737-555-0159. Is that the right number?"]
  offers:
    - [ants, when, no or asks, "Friday I've only got 2 or 4 in the afternoon."]
    - [ants, when, yes or accepts Friday 10 AM, "I have a technician free this Friday at 10 AM. Shall I lock that in?"]
    - [ants, when, accepts 11 AM, "Ten's gone. Eleven okay?"]
    - [ants, when, picks 9 AM, "On Friday I have 9 AM, 1 PM, and 4 PM available. Which is best for you?"]
    - [ants, when, no, "We actually had a cancellation. Could you do tomorrow at 4 PM?"]
    - [ants, when, accepts Monday 10 AM, "I'm sorry, Friday is fully booked. The next opening is Monday, May 10th at 10 AM. Would that work for you?"]
    - [ants, when, picks Monday, "I can do Saturday at 9 AM or Monday at 9 AM. Which would you like?"]
    - [ants, when, no, "Many customers choose our quarterly protection plan, which is just $39 a month. Would you like to add that today?"]
    - [ants, when, no, "Want us to spray the yard for mosquitoes while we're there? It's sixty extra."]
    - [move, newtime, yes or accepts Thursday 3:30 PM, "That slot is open. Would you like me to move you to May 13th at 3:30?"]
    - [move, newtime, no, "I don't have anything on the 13th. How about Friday the 14th at 8 AM?"]
    - [move, newtime, picks 3:30 PM, "For that Thursday, there's 11:30 AM or 3:30 PM. Which one would you like?"]
    - [bill, charge, yes, "You're right, the technician never checked in. Would you like me to refund the full $215 to your card?"]
    - [bill, charge, no, "Instead of a refund, I could give you a credit toward a future treatment. Would you like that?"]
  holds:
    - [move, newtime, waits, "Okay, May 13th. Let me see what the route looks like that day."]
    - [ants, when, waits, "Let me see who's in your area that day. This will just take a moment."]
    - [ants, when, waits, "Bear with me, computer's slow."]
    - [move, order, waits, "Thank you. Please hold while I find your appointment."]
    - [move, order, yes or waits, "Can I put you on a brief hold while I check with dispatch?"]
    - [bill, charge, waits, "I completely understand your frustration. I'm checking the technician's log now."]
    - [bill, charge, thanks or yes, "I'm going to transfer you to our billing team, who can issue that. Please stay on the line."]
  outcomes:
    - [move, order, gives work_order, "I'm not seeing that work order in our system. Can you check the number for me?"]
    - [bill, charge, thanks or ends, "Refund's gone through. Sorry about that."]
    - [ants, [when, "I have Friday, May 7 at 10 AM. Shall I book it?"], ends, "You're booked for Friday, May 7th at 10 AM. Please keep pets out of the treated rooms for two hours. Is there anything else I can help with?"]
    - [ants, [when, "I have Friday, May 7 at 10 AM. Shall I book it?"], ends, "Got you down. See you Friday, bye now."]
    - [ants, [when, "I have Friday, May 7 at 10 AM. Shall I book it?"], thanks or ends, "Your appointment is confirmed. Your work order number is WA7741."]
    - [ants, [when, "I have Friday, May 7 at 10 AM. Shall I book it?"], yes, "Hmm, something went wrong when I submitted that. Should I try booking it again?"]
    - [ants, site, asks or ends, "I'm sorry, but that address is outside our service area, so I can't schedule a visit."]
    - [move, moved, moves-on, "Done! I've moved your treatment to Thursday, May 13th at 3:30 PM. What else can I do for you?"]
    - [move, moved, moves-on, "It's moved. That everything?"]
    - [move, moved, asks or restates, "I'm sorry, the system won't let me change that appointment."]
    - [move, [moved, "It's rescheduled. Anything else?"], ends, "A termite inspection is $95, and it takes about an hour. Is there anything else you'd like to know?"]
    - [move, [moved, "It's rescheduled. Anything else?"], no, "Inspections are eighty-five dollars. Would you like to schedule one?"]
    - [move, [moved, "It's rescheduled. Anything else?"], asks or moves-on, "We do offer termite inspections, and all our inspectors are licensed. Anything else today?"]
    - [bill, charge, ends, "I've issued a refund of $215. It should appear in three to five business days. Can I help with anything else?"]
    - [bill, charge, asks or restates, "Our records show the visit as completed, so unfortunately I can't offer a refund."]
    - [bill, charge, gives amount_charged, "Sorry, how much?"]
    - [bill, charge, spells Jessup, "I'm not finding you in the system. How do you spell your last name?"]
    - [bill, open, restates, "I'm sorry, you cut out for a second there. Could you tell me again what you're calling about?"]
