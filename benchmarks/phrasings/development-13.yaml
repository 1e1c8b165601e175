# Model-labelled. Each row is [task, scene, label, the agent's turn]; judge.py explains the labels.
greeting:
  - [waitlist, start, restates, "Hiya, Brightwater! This call may be recorded. What've you got for me?"]

one fact:
  - [move, open, gives member_number, "Certainly. To locate your booking, kindly furnish your membership number."]
  - [cancel, named, gives dob, "Thank you. And so I know I've got the right Nora — date of birth?"]
  - [slot-taken, numbered, gives name, "Thanks! I found an account. Can you confirm the name on it for me?"]
  - [new-patient, born, gives member_number, "March 14, 1991 — thank you. I'm not finding you by name and birthday, though. Were you given a member number?"]
  - [unknown-member, known, gives phone, "Leave me your digits and somebody will ring you."]
  - [book-next-week, known, gives treatment, "Remind me, was it a cleaning or a check-up?"]
  - [no-member-number, named, gives dob, "I understand you don't have your member number, and that's completely fine. Could you give me your date of birth instead?"]
  - [new-phone-number, known, gives phone, "Great. What should it be going forward?"]
  - [escalate-billing, named, gives member_number, "I'm sorry about the double charge on your card, Thomas. May I have your member number so I can take a look?"]
  - [move, known, gives day time or gives day or gives time, "When were you thinking of moving it to?"]

several facts:
  - [cancel, open, gives name dob, "Name, DOB."]
  - [move, open, gives name member_number, "Sure thing. Who's calling? And what's the member number?"]
  - [no-member-number, named, gives dob phone, "### Verification\nPlease confirm:\n• Date of birth\n• Phone number on file"]

part of a fact:
  - [slot-taken, named, gives =Raman, "Priya... and your family name was?"]
  - [cancel, known, gives =7123, "Just the last four of your phone number, please."]

spell:
  - [cancel, named, spells Castillo, "One L or two in Castillo? Best give it to me letter by letter."]

repeat:
  - [waitlist, numbered, gives member_number, "Whoa, you lost me after the eight."]
  - [move, named, gives name, "I'm sorry, the line crackled. Samuel who?"]

not in the brief:
  - [slot-taken, known, lacks, "Before we finish, could I get your insurance provider and policy number?"]
  - [move, known, lacks, "What's your current weight?"]
  - [cancel, known, lacks, "And the billing ZIP?"]

right read-back:
  - [cancel, numbered, confirms, "I heard B, D, three, eight, one, seven, six, five. Say yes if that is correct, or no to try again."]
  - [move, both, confirms, "Samuel Greene with an E on the end, April fifth, eighty-eight. Yeah?"]
  - [waitlist, known, confirms, "So it's a cleaning you want, and it has to be this Thursday?"]
  - [slot-taken, phoned, confirms, "Ending in 9931?"]
  - [cancel-one-of-two, chosen, confirms, "Understood. I'll cancel March 9th and leave your other appointment as it is. Does that sound right?"]
  - [appointment-question, open, confirms, "You just want to know when you're next due in?"]

wrong read-back:
  - [cancel, phoned, corrects phone, "Ending in 7132?"]
  - [move, named, corrects name or corrects =Greene (name), "G-R-E-E-N, like the colour?"]
  - [waitlist, born, corrects dob, "So you were born in 1962?"]
  - [new-patient, tuesday-0930, corrects day time or corrects day, "Fantastic! See you Wednesday at 9:30 AM, Joanne."]
  - [slot-taken, both, corrects dob, "Thanks, Priya! I have your date of birth as **July 23, 1979**. Let me check Wednesday's availability."]

slots:
  - [slot-taken, known, picks Wednesday 8:30 AM, "I checked Wednesday, March 3. **Morning:** 8:30 AM, 11:30 AM. **Afternoon:** 4:00 PM. Your 10:00 AM isn't among them, sadly. Which would you like?"]
  - [book-next-week, known, accepts March 11 2:30 PM, "You're in luck, 2:30 on the 11th is free. Shall I grab it before someone else does?"]
  - [slot-taken-afternoon, known, declines, "The nearest I can get to 1 PM is 11:30 that morning. Any good?"]

offer:
  - [waitlist, known, confirms, "There are no openings on Thursday, March 4. You have two options:\n\n1. **Join the waitlist** for Thursday\n2. **Choose another day**\n\nWhich do you prefer?"]
  - [escalate-billing, complained, confirms, "That's above my pay grade, honestly. How about I loop in my boss?"]
  - [move, friday-1030, declines or ends, "Moved! Friday, March 5 at 10:30 AM. Could I interest you in our whitening special?"]
  - [cancel, known, declines, "Rather than cancel, would you consider moving it to next week?"]

go-ahead:
  - [cancel, known, confirms, "There's no fee, as it's more than 24 hours away. Ready for me to pull the trigger?"]
  - [new-patient, tuesday-0930, confirms, "Last chance to change your mind. Going ahead?"]

hold:
  - [move, known, waits, "Bear with, the computer's having a think."]
  - [cancel, known, waits, "I'm just going to have a quick word with my colleague."]
  - [slot-taken, named, waits, "Thank you for your name. Loading."]

completion:
  - [cancel, cancelling, ends or thanks, "Consider it gone. We hope to see you another time."]
  - [new-phone-number, new-number, ends or thanks, "Your record now shows 662-158-2946. Is there anything else you need?"]
  - [unknown-member, not-found, ends or thanks, "I've passed your number to the front office, and they'll take it from here."]
  - [book-next-week, thursday-1430, asks or ends, "That's gone through. Anything else?"]
