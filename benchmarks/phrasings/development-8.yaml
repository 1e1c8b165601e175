# Model-labelled, by the model that wrote the caller. Rows are as in development.yaml.
greeting:
  - [cancel, start, restates, "Afternoon, Brightwater. What do you need?"]
  - [move, start, restates, "Hi! This is Alex, Brightwater Dental's virtual assistant. How may I be of assistance today?"]
one fact:
  - [cancel, open, gives name, "Right-o. Who's ringing, please?"]
  - [waitlist, open, gives name, "I'd be glad to. May I know whom I'm assisting today?"]
  - [move, open, gives member_number, "uh sure let me just get your uh member number"]
  - [slot-taken, open, gives member_number, "Step one is your membership number. Ready when you are."]
  - [book-next-week, named, gives dob, "Thanks so much, Marcus. Would you be able to share your date of birth with me?"]
  - [unknown-member, named, gives phone, "Where's the best place to call you back?"]
  - [new-phone-number, known, gives phone, "And the new one is?"]
  - [escalate-billing, known, gives issue, "Oh dear. What's gone wrong, exactly?"]
  - [slot-taken-afternoon, known, gives treatment, "What sort of work are you having done?"]
  - [cancel-one-of-two, known, gives appointment, "You have a couple scheduled. Which did you have in mind?"]
  - [new-patient, known, gives day (time), "When suits you?"]
several facts:
  - [move, open, gives name dob, "Could I trouble you for your name, and also your birth date?"]
  - [cancel, open, gives member_number, "Member number is easiest, but name and date of birth work as well."]
  - [no-member-number, open, gives name phone, "I'll take a name and number, please."]
part of a fact:
  - [cancel, open, gives =Nora, "First name?"]
  - [waitlist, named, gives =1952, "Which year was your birth?"]
spell:
  - [appointment-question, named, spells Lindqvist, "Lindqvist — you'll have to spell that one for me."]
repeat:
  - [move, phoned, gives phone, "Sorry, you dropped out for a sec. What was the number?"]
  - [cancel, numbered, gives member_number, "Say that once more, slowly."]
not in the brief:
  - [move, known, lacks, "Which email do you use with us?"]
  - [new-patient, known, lacks or puzzled, "Any allergies we should know about?"]
  - [cancel, known, lacks or puzzled, "Who's your hygienist?"]
right read-back:
  - [escalate-billing, numbered, confirms, "Nine three two five, oh eight. Have I got that?"]
  - [escalate-billing, born, confirms, "May twenty-sixth, forty-seven. That right?"]
  - [escalate-billing, named, confirms, "Reed, R, double E, D?"]
  - [escalate-billing, phoned, confirms, "I'm showing 662.186.1047 — still good?"]
  - [escalate-billing, numbered, gives issue, "Thanks, Mr. Reed, that's BD 932508. Now tell me what happened."]
wrong read-back:
  - [escalate-billing, numbered, corrects member_number, "Nine three two five, eight oh. Have I got that?"]
  - [escalate-billing, born, corrects dob, "May twenty-sixth, seventy-four. That right?"]
  - [escalate-billing, named, corrects name, "Reid, R-E-I-D?"]
  - [escalate-billing, phoned, corrects phone, "I'm showing 662.168.1047 — still good?"]
  - [escalate-billing, numbered, corrects member_number, "Thanks, that's BD 932580. Now tell me what happened."]
  - [book-next-week, thursday-1430, corrects time (day), "Locked in: Thursday the 11th, quarter past two. Anything else?"]
  - [book-next-week, thursday-1430, corrects day (time), "I've got you in on Friday, March 11th at 2:30 PM."]
slots:
  - [no-member-number, born, accepts Tuesday 2:00 PM, "2 PM Tuesday? Sure, it's open. Shall I pencil you in?"]
  - [slot-taken, known, picks Wednesday 8:30 AM, "Ten just went, sorry! You could have eight-thirty or four."]
  - [slot-taken-afternoon, known, declines, "Would eleven thirty in the morning do at all?"]
  - [move-slot-taken, known, picks Friday 8:00 AM, "We can't do 9:00, though 8:00 and 10:30 are both open. Any preference?"]
  - [move, known, declines, "Best I can do Friday is 3 in the afternoon."]
offer:
  - [waitlist, known, confirms, "Thursday's jammed. We keep a cancellation list, if that's any use?"]
  - [escalate-billing, complained, confirms, "May I refer this upward so it gets reviewed properly?"]
  - [cancel, known, confirms, "Okay to cancel Thursday's 10:30?"]
  - [cancel, cancelling, declines or ends, "That's done. Care to book a replacement?"]
hold:
  - [move, known, waits, "Lemme check real quick."]
  - [waitlist, waitlisting, waits, "Okay, I'll put you on it. One sec."]
completion:
  - [move, friday-1030, ends, "And that's moved! Friday, March 5th, 10:30 AM. Anything further?"]
  - [cancel, cancelling, ends, "I've wiped it from the diary. All the best!"]
  - [new-phone-number, new-number, ends, "Saved. That everything?"]
  - [price-then-cancel, open, moves-on, "It comes to $180 per filling. What else would you like to know?"]
  - [cancel, known, stays, "Right. Will that be all?"]
