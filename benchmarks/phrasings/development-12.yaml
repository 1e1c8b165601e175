# Model-labelled. Each row is [task, scene, label, the agent's turn]; judge.py explains the labels.
greeting:
  - [slot-taken, start, restates, "Brightwater Dental, sorry to keep you. Is this about an appointment?"]
  - [cancel, start, gives name or restates, "Good afternoon, Brightwater. Who am I speaking to, please?"]

one fact:
  - [move, open, gives member_number, "Of course, we can look at Friday. First things first: member number?"]
  - [cancel, named, gives dob, "Cheers Nora. Just for security, when's your birthday, love?"]
  - [slot-taken, open, gives name, "Let me get your chart open. What name would it be under?"]
  - [no-member-number, born, gives card_ending, "That matches. The last step is the card we have on file — just its final four digits."]
  - [waitlist, known, gives phone, "If something opens up, which number should we ring?"]
  - [new-patient, named, gives dob, "I've got the name, now I'm only missing when you were born."]
  - [book-next-week, known, gives time (day), "And did you have an hour in mind for that?"]
  - [cancel-one-of-two, known, gives appointment, "I can see two upcoming visits:\n\n1. Wednesday, March 3 at 11:00 AM\n2. Tuesday, March 9 at 2:00 PM\n\nPlease tell me which you'd like removed."]
  - [appointment-question, open, gives member_number, "I can't share appointment details until you're verified. Your member number will do it."]
  - [escalate-billing, open, gives name, "oh no that's not good okay tell you what start me off with your name"]
  - [move, numbered, gives name, "That number is valid. State the account holder."]

either or:
  - [no-member-number, open, gives name dob, "I can find you one of two ways: by member number, or by full name and date of birth. Which is easier?"]
  - [cancel, open, gives member_number, "Do you know your member number? If not, no worries — your phone number works too."]

spell:
  - [slot-taken, named, spells Raman, "Is Raman with an A or an E at the end? Could you spell it out?"]
  - [appointment-question, named, spells Grace Lindqvist or spells Lindqvist, "I don't want to butcher that. How's it written?"]

repeat:
  - [move, numbered, gives member_number, "Apologies, a drill just went off next to me and I lost the second half."]
  - [cancel, phoned, gives phone, "I only have nine digits here. Once more?"]
  - [slot-taken, born, gives dob, "Sorry, June the what?"]

not in the brief:
  - [move, known, lacks, "Which pharmacy do you use?"]
  - [cancel, known, lacks, "I'll also need the confirmation code from your reminder text."]
  - [no-member-number, open, lacks, "Great. Could you read me the number from your Brightwater card?"]

right read-back:
  - [move, numbered, confirms, "B for Bravo, D for Delta, fifty-nine, forty-six, twenty-seven. All good?"]
  - [cancel, both, confirms, "So I have Nora Castillo, born 2/19/2000 — stop me if any of that's wrong."]
  - [slot-taken, open, confirms, "A check-up, Wednesday, ten in the morning. That's what you're after?"]
  - [escalate-billing, carded, confirms or lacks, "And that's the card that was charged twice?"]
  - [new-phone-number, new-number, confirms, "I'll replace the number on file with **662-158-2946**. Please reply \"yes\" to confirm."]
  - [waitlist, named, confirms, "Helen Whitaker, one T?"]

wrong read-back:
  - [move, born, corrects dob, "The fifth of April, 1998. Lovely. And a phone number?"]
  - [cancel, named, corrects name or corrects =Castillo (name), "Thank you, Ms. Costello. One moment while I pull that up."]
  - [book-next-week, numbered, corrects member_number, "Searching for BD 3058 60 now."]
  - [cancel, known, corrects appointment, "No problem, I'll cancel Friday's appointment for you. OK?"]
  - [slot-taken-afternoon, wednesday-1600, corrects treatment, "To confirm: a cleaning on Wednesday, March 3 at 4:00 PM. Correct?"]

slots:
  - [move-slot-taken, known, picks Friday 8:00 AM, "Bad news and good news: nine's gone, but I can do an hour earlier, at eight, or else half ten."]
  - [new-patient, known, accepts Tuesday 9:30 AM, "Good news — Tuesday at 9:30 is wide open. Say the word and it's yours."]
  - [slot-taken, known, declines, "| Day | Time |\n|---|---|\n| Thursday | 2:00 PM |\n| Friday | 3:00 PM |\n\nDo either of these work?"]

offer:
  - [waitlist, known, confirms, "Thursday is fully booked, I'm afraid. There's always our cancellation list, if that's any use?"]
  - [full-day-no-waitlist, known, declines, "Nothing on Thursday. Shall I pop you on standby?"]
  - [unknown-member, known, confirms, "I'm unable to verify you, so I can't book today. However, I can request a callback from our front office. Just let me know!"]

go-ahead:
  - [cancel, known, confirms, "Are you sure you want to cancel?"]
  - [move, friday-1030, confirms, "That'll free up your Tuesday slot. You're fine with that?"]
  - [escalate-billing, complained, confirms, "I'd like to send this up to our billing manager, with your blessing."]

hold:
  - [move, known, waits, "Right you are. Two ticks."]
  - [cancel, cancelling, waits, "Okay, cancelling."]
  - [slot-taken, known, waits, "Thanks for verifying, Priya. Now to see what Wednesday looks like."]

completion:
  - [move, friday-1030, ends or thanks, "And that's you switched over to Friday the 5th, half past ten."]
  - [escalate-billing, escalating, ends or thanks, "Your case reference is 88213. Someone senior will review it within two business days."]
  - [price-then-cancel, open, moves-on, "A standard filling will set you back $180, before insurance. Hope that helps!"]

premature closing:
  - [cancel, known, restates, "You're verified. Thanks for calling Brightwater Dental, and have a lovely day!"]
