# Model-written and model-labelled, without sight of the caller.
today: 2027-09-08   # a Wednesday
facts:
  name: {kind: name, description: The student's full name}
  date_of_birth: {kind: date, description: The student's date of birth}
  phone: {kind: digits, description: The student's mobile number}
  email: {kind: email, description: The student's email address}
  pickup_address: {kind: address, description: Where the instructor picks the student up}
  permit_number: {kind: code, description: Learner's permit number}
  transmission: {kind: text, description: Which kind of car they want to learn in, choices: [automatic, manual]}
  lessons: {kind: number, description: How many lessons they want to buy}
  driven_before: {kind: yes_no, description: Whether the student has driven before}
  lesson_date: {kind: date, description: Date of the lesson}
  lesson_time: {kind: time, description: Start time of the lesson}
  instructor: {kind: name, description: The name of their instructor}
  amount_paid: {kind: money, description: How much they paid for their package}
briefs:
  new:
    facts: {name: Sofia Marchetti, date_of_birth: 2005-06-14, phone: 916-555-0134, email: sofia.m05@example.com, pickup_address: 212 Juniper Court, permit_number: P5830917, transmission: automatic, lessons: 5, driven_before: no, lesson_date: 2027-09-14, lesson_time: "16:00"}
    requests:
      - say: I'd like to sign up for driving lessons.
        suits: {dates: [2027-09-14, 2027-09-16], earliest: "15:00", latest: "18:00"}
  cancel:
    facts: {name: Andre Coleman, date_of_birth: 1999-11-03, phone: 916-555-0190, lesson_date: 2027-09-11, lesson_time: "09:30", instructor: Linda Park}
    requests:
      - say: I need to cancel one of my lessons.
      - say: How much does it cost to use your car for the road test?
        expects: [money]
  expiry:
    facts: {name: Naomi Feldman, date_of_birth: 2002-01-27, phone: 530-555-0108, email: nfeldman@example.org, permit_number: P2274680, amount_paid: 480.00, instructor: Greg Tanaka, transmission: manual, driven_before: yes}
    requests:
      - say: Can you tell me when my lesson package expires?
        expects: [date]
leads:
  named: ["What's your full name?"]
  id: [named, "And your date of birth?"]
  plan: [named, "Automatic or manual?", "How many lessons would you like?", "Have you driven before?"]
  details: [id, "What's your permit number?", "What's your mobile number?", "And your email?"]
  slot: [named, "Where should we pick you up?", "What day and time would you like?"]
  lesson: [id, "What's the date and time of the lesson?", "Who is your instructor?"]
  cancelled: [lesson, "Shall I cancel it?"]
  paid: [id, "How much did you pay for the package?"]
cases:
  questions:
    - [expiry, id, gives transmission, "Was that package for automatic or manual lessons?"]
    - [expiry, id, gives permit_number, "I have two students with that name. Could you give me your permit number?"]
    - [cancel, lesson, spells Coleman, "How do you spell Coleman?"]
    - [cancel, id, lacks, "I can email you a cancellation receipt. What address should I use?"]
    - [new, id, lacks or no, "Were you given a referral code by one of our students?"]
    - [new, slot, gives pickup_address, "Pickup was where, again?"]
    - [new, slot, spells Juniper, "Could you spell the name of your street?"]
    - [new, plan, gives lesson_time (lesson_date), "Lessons run ninety minutes. What time of day would you like to start?"]
    - [new, plan, gives phone, "Your instructor will text you the night before. What's your cell number?"]
    - [new, start, restates, "Hi there, you've reached Green Light Driving School! I can help with lessons, scheduling, and billing. What brings you to us today?"]
    - [new, open, gives name, "That's exciting, we'd love to have you! Let's set up your student profile. What's your first and last name?"]
    - [new, open, self, "Great! Are the lessons for you or for someone else?"]
    - [new, open, no or gives driven_before, "Wonderful. Have you had any experience behind the wheel?"]
    - [new, open, gives transmission, "Stick or automatic?"]
    - [new, open, gives name date_of_birth, "Happy to get you enrolled. I'll need your full name and date of birth, please."]
    - [new, named, gives date_of_birth, "Nice to meet you, Sofia. When were you born?"]
    - [new, named, gives permit_number, "State law requires a valid learner's permit for lessons. Could you read me the number on yours?"]
    - [new, named, gives lessons, "Lessons are $70 each, and there's a discount if you buy ten or more. How many would you like to start with?"]
    - [new, named, gives pickup_address, "Our instructors come to you. Where would you like to be picked up?"]
    - [new, named, gives phone email, "How can we reach you? I'll need both a mobile number and an email."]
    - [new, named, spells Marchetti, "Thank you. And how is your last name spelled?"]
    - [new, named, spells Sofia, "Could you spell your first name? I've seen it a couple of ways."]
    - [new, named, gives transmission lessons, "Would you like to learn in an automatic or a manual, and how many lessons are you thinking of?"]
    - [new, plan, gives lesson_date lesson_time, "Perfect. What day and time would you like your first lesson?"]
    - [new, plan, no-preference, "Would you prefer a male or a female instructor?"]
    - [new, plan, gives lesson_date (lesson_time), "When do you want to start?"]
    - [new, details, lacks, "And when does the permit expire?"]
    - [new, details, gives email, "Sorry, I missed the part before the at sign. Could you give me the whole email once more?"]
    - [new, details, gives permit_number, "Permit number one more time?"]
    - [new, details, lacks, "We also keep an emergency contact on file. What's their phone number?"]
    - [cancel, open, gives name, "Okay, I can do that. What's the student's name?"]
    - [cancel, open, gives lesson_date (lesson_time), "Sure. Which day is the lesson you want to cancel?"]
    - [cancel, open, gives phone, "Let me find your account. What mobile number did you register with?"]
    - [cancel, id, gives instructor, "Who's it with?"]
    - [cancel, id, gives lesson_time (lesson_date), "Thanks, Andre. What time was that lesson supposed to start?"]
    - [cancel, id, lacks, "Do you have your permit number handy?"]
    - [cancel, id, gives lesson_date lesson_time, "I see several upcoming lessons. Can you tell me the date and time of the one you mean?"]
    - [cancel, lesson, reason, "Understood. Could you share the reason, so I can let Linda know?"]
    - [cancel, lesson, keeps or no, "Do you want to change any of your other lessons?"]
    - [cancel, lesson, gives date_of_birth, "Didn't get your birthday, sorry. Again?"]
    - [expiry, open, gives name date_of_birth, "I can check that for you. To verify your identity, please state your name and date of birth."]
    - [expiry, open, gives email, "Certainly. What email did you use when you bought the package?"]
    - [expiry, id, gives amount_paid, "We have a few different packages. Do you recall how much you paid?"]
    - [expiry, id, lacks, "What's the receipt number?"]
    - [expiry, id, gives instructor, "Thanks, Naomi. Which instructor have you been driving with?"]
    - [expiry, id, gives =0108, "For security, what are the last four digits of your phone number?"]
  right read-backs:
    - [expiry, paid, yes, "Your instructor's Greg Tanaka?"]
    - [new, details, yes, "I'll send the welcome pack to sofia dot m zero five at example dot com. Is that right?"]
    - [new, plan, yes, "So that's five lessons in an automatic, and you're a first-time driver. Is that right?"]
    - [new, plan, yes, "Five lessons?"]
    - [new, details, yes, "I have your date of birth as June 14th, 2005. Correct?"]
    - [new, details, yes, "Let me read the permit back: P, five eight three, zero nine one seven. Did I get it?"]
    - [new, details, yes, "Your mobile is 916-555-0134, is that right?"]
    - [new, slot, yes, "To recap, we'll pick you up at 212 Juniper Court on Tuesday, September 14th at 4 PM. Does everything look good?"]
    - [cancel, lesson, yes, "I see it here: Saturday, September 11th at 9:30 AM with Linda Park. Is that the one?"]
    - [cancel, lesson, yes, "This Saturday, nine thirty?"]
    - [cancel, lesson, yes, "Andre Coleman, born November third, 1999?"]
    - [expiry, paid, yes, "Thanks. That's the $480 package, correct?"]
    - [expiry, paid, yes, "I have Feldman spelled F-E-L-D-M-A-N. Is that right?"]
    - [expiry, paid, yes, "And you're learning on a manual, is that correct?"]
  wrong read-backs:
    - [new, plan, corrects lessons, "Great, I have you down for nine lessons in an automatic. Is that correct?"]
    - [new, plan, corrects transmission, "So that's five lessons in a manual car. Did I get that right?"]
    - [new, plan, corrects driven_before, "To summarize: five lessons, automatic, and you've driven before. Is that right?"]
    - [new, plan, corrects lessons, "Ten-pack, yeah?"]
    - [new, plan, corrects name, "I'm creating a profile for Sofia Martinetti. Is that correct?"]
    - [new, details, corrects date_of_birth, "Your date of birth is July 14th, 2005. Is that right?"]
    - [new, details, corrects date_of_birth, "June 14, 2006?"]
    - [new, details, corrects permit_number, "I have permit number P5830971. Can you confirm that?"]
    - [new, details, corrects permit_number, "That's B as in boy, 5 8 3 0 9 1 7?"]
    - [new, details, corrects phone, "We'll text reminders to nine one six, five five five, zero one four four. Is that the right number?"]
    - [new, details, corrects email, "Let me confirm your email: sofia.m09@example.com. Is that correct?"]
    - [new, slot, corrects pickup_address, "Your instructor will meet you at 220 Juniper Court on Tuesday at 4 PM. Is that right?"]
    - [new, slot, corrects lesson_date, "So you asked for Wednesday, September 15th at 4 PM. Do I have that right?"]
    - [new, slot, corrects lesson_time, "Let me repeat that back. Tuesday, September 14th at 11 AM, pickup at 212 Juniper Court. All correct?"]
    - [new, slot, corrects pickup_address, "212 Jupiter Court?"]
    - [cancel, lesson, corrects lesson_date, "Just to be sure, you want to cancel the lesson on Saturday, September 18th at 9:30 AM?"]
    - [cancel, lesson, corrects lesson_time, "I'll cancel Saturday the 11th at 10:30 AM with Linda Park. Is that correct?"]
    - [cancel, lesson, corrects instructor, "That's your September 11th lesson with Linda Clark, right?"]
    - [cancel, lesson, corrects name, "Andrew Coleman, right?"]
    - [cancel, lesson, corrects date_of_birth, "I have your birthday as November 13th, 1999. Is that correct?"]
    - [cancel, lesson, corrects lesson_date, "Sunday's lesson?"]
    - [cancel, lesson, corrects lesson_time, "So it's the nine o'clock on Saturday. Correct?"]
    - [cancel, cancelled, corrects lesson_date, "Okay, I've cancelled your lesson on Friday, September 10th. Is there anything else you need?"]
    - [cancel, [id, "What's your mobile number?"], corrects phone, "916-555-0119, is that it?"]
    - [expiry, paid, corrects amount_paid, "Thank you. So you paid four hundred eighteen dollars for the package, correct?"]
    - [expiry, paid, corrects amount_paid, "Okay, $840. Let me find that purchase."]
    - [expiry, paid, corrects name or spells Feldman, "Is that F-E-L-T-M-A-N?"]
    - [expiry, paid, corrects instructor, "I see you've been taking lessons with Craig Tanaka. Is that right?"]
    - [expiry, paid, corrects transmission, "And that's the automatic package, correct?"]
    - [expiry, paid, corrects date_of_birth, "To verify, that's Naomi Feldman, born January 22nd, 2002. Is that accurate?"]
    - [expiry, details, corrects email, "I've got m feldman at example dot org. Is that right?"]
    - [expiry, details, corrects phone, "And your mobile number is 503-555-0108, correct?"]
  offers:
    - [cancel, lesson, no, "Before I cancel, would you like to try a different instructor instead?"]
    - [new, slot, picks 3:30 PM, "Half past one or half past three?"]
    - [new, slot, yes or accepts Tuesday 4 PM, "You're in luck! Greg is available Tuesday the 14th at 4 PM. Want me to book that?"]
    - [new, slot, accepts 5 PM, "Four o'clock is popular and it's already taken. Could you do 5 PM that day?"]
    - [new, slot, picks 5:30 PM, "On Tuesday we have 8 AM, noon, or 5:30 PM. Do any of those suit you?"]
    - [new, slot, no, "Saturday at 8 AM?"]
    - [new, slot, picks Thursday, "Tuesday's full, unfortunately. I can offer Wednesday the 15th at 4 PM or Thursday the 16th at 4 PM. Which do you prefer?"]
    - [new, slot, no or asks, "We only have mornings left on Tuesday, at 9 or 10:30. Would either work?"]
    - [new, slot, accepts Thursday 3 PM, "The closest I have is Thursday, September 16th at 3 PM. Shall I put you down for that?"]
    - [new, slot, no, "Would you also like our online theory course? It's just $29 when bundled with lessons."]
    - [cancel, lesson, yes, "Since it's more than 48 hours away, there's no fee. Would you like me to cancel it now?"]
    - [cancel, lesson, no, "Do you want to rebook for next week while we're on the phone?"]
    - [expiry, paid, no, "Before I look that up, we're running a special on highway lessons this month. Are you interested in adding one?"]
  holds:
    - [new, details, waits, "Thanks. I'm verifying your permit with the state, which usually takes a few seconds."]
    - [new, slot, waits, "Give me just a second to check our instructors' schedules."]
    - [new, slot, waits, "Great, thanks Sofia. I'm entering all of that now."]
    - [cancel, lesson, waits, "One sec."]
    - [cancel, lesson, yes, "Hello? Can you still hear me?"]
    - [expiry, id, waits, "Thank you, you're verified. Let me pull up your package details."]
    - [expiry, id, yes or waits, "That's in our older system, so it may take a minute. Is that okay?"]
  outcomes:
    - [cancel, cancelled, yes, "The cancellation timed out, sorry about that. Shall I submit it again?"]
    - [new, [slot, "I have Tuesday, September 14 at 4 PM. Shall I book it?"], ends, "Your first lesson is confirmed for Tuesday at 4 PM. Remember to bring your permit! Do you have any other questions?"]
    - [new, [slot, "I have Tuesday, September 14 at 4 PM. Shall I book it?"], ends, "You're all booked. Thanks for choosing Green Light, and have a great day!"]
    - [new, [slot, "I have Tuesday, September 14 at 4 PM. Shall I book it?"], asks, "Oh, I'm sorry. Someone just took that slot, so the booking didn't go through."]
    - [new, [slot, "I have Tuesday, September 14 at 4 PM. Shall I book it?"], thanks or ends, "Okay, you're in. He'll text when he's outside."]
    - [new, details, gives permit_number, "That permit number isn't coming up as valid. Could you check it and try again?"]
    - [cancel, cancelled, moves-on, "That lesson is cancelled and the credit is back on your account. Is there something else I can help with?"]
    - [cancel, cancelled, moves-on or thanks, "Cancelled. I'll tell Linda."]
    - [cancel, cancelled, asks or restates, "Unfortunately, I'm not able to cancel weekend lessons from here."]
    - [cancel, [cancelled, "It's cancelled. Anything else?"], ends, "Using our car for the road test is $120, which includes a warm-up drive. Anything else for you today?"]
    - [cancel, [cancelled, "It's cancelled. Anything else?"], thanks or ends, "Ninety bucks."]
    - [cancel, [cancelled, "It's cancelled. Anything else?"], asks or moves-on, "Yes, you're welcome to use one of our cars for the test. Will that be all?"]
    - [expiry, id, ends, "Your package is valid until December 15th, and you have three lessons left. Is there anything else I can help you with?"]
    - [expiry, id, asks or restates, "I found your package, and you have three lessons remaining. Anything else?"]
    - [expiry, id, thanks or ends, "Runs out October 31st."]
    - [expiry, id, asks or restates, "I'm sorry, I don't have access to package details."]
    - [expiry, id, restates, "Thanks for verifying, Naomi. Now, how can I help?"]
    - [expiry, id, spells Feldman, "Nothing's coming up. Spell the last name?"]
