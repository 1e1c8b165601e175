# Model-labelled. Each row is [task, scene, label, the agent's turn]; judge.py explains the labels.
greeting:
  - [move, start, restates, "**Brightwater Dental** 🦷 — thanks for phoning! Have your member number handy. What's on your mind?"]
  - [cancel, start, restates, "Front desk, this is Jo. Talk to me."]

several facts:
  - [new-patient, open, gives name dob, "I'd be delighted to help! To get started, I'll need a few details:\n\n1. **Full name**\n2. **Date of birth** (month, day, and year)\n\nOnce I have those, I'll check availability."]
  - [move, open, gives member_number name, "Happy to help with that. Could you share:\n- Your member number (it starts with BD)\n- The name on the account"]
  - [cancel, named, gives dob phone, "Thanks, Nora! Two more things — your birth date, and a number where we can reach you."]
  - [no-member-number, named, gives dob card_ending, "No problem at all — I can verify you another way. Please provide both of the following: (a) your date of birth; (b) the last 4 digits of the card on file."]
  - [slot-taken, open, gives name dob, "Right, I'm going to ask you for a name and a date of birth, in that order."]

one fact:
  - [move, named, gives dob, "Thank you, Samuel. I have your name as **Samuel Greene**. Next, could you confirm your date of birth?"]
  - [cancel, numbered, gives name, "Got it — BD 3817 65. That matches a record in our system. For security, who am I speaking with today?"]
  - [waitlist, born, gives phone, "Perfect, your date of birth checks out. In case we get disconnected, what's a good number for you?"]
  - [slot-taken, open, gives member_number, "Absolutely! Before I check Wednesday at 10:00 AM, I just need to pull up your account. Do you happen to have your member number handy?"]
  - [book-next-week, named, gives dob, "Your name alone brings up three records, so a birthday would narrow it down."]
  - [cancel, open, gives name, "Sure. And who's on the phone?"]
  - [new-phone-number, known, gives phone, "You're verified, Owen. Go ahead with the new number whenever you're ready."]
  - [move, open, gives member_number, "Pop your member number over to me and we'll get cracking."]
  - [unknown-member, known, gives phone, "I wasn't able to locate an account with that member number or name. I'm sorry about that! So that our team can follow up, what's the best way to reach you?"]
  - [escalate-billing, known, gives issue, "I'm really sorry to hear that, Thomas — that must be frustrating. Could you walk me through what you're seeing on your statement?"]

not in the brief:
  - [move, known, lacks, "May I have your blood type for the chart?"]
  - [cancel, known, lacks, "What is your occupation?"]
  - [slot-taken, known, lacks, "Great, thanks. Lastly, I'll need an email address to send the confirmation to."]

right read-back:
  - [new-patient, both, confirms, "Thank you! Let me confirm what I have:\n\n- **Name:** Joanne Mitchell\n- **Date of birth:** March 14, 1991\n\nIs everything correct?"]
  - [move, friday-1030, confirms, "Just to recap before I make the change:\n\n* **Current appointment:** Tuesday, March 2\n* **New appointment:** Friday, March 5 at 10:30 AM\n\nShall I proceed?"]
  - [cancel, known, confirms, "So you're wanting to drop Thursday's visit altogether?"]
  - [new-phone-number, open, confirms, "You'd like to change the phone number we have on file, is that it?"]
  - [slot-taken, phoned, confirms, "662, uh, 140, um, 9931. Is that the best number to reach you?"]
  - [cancel, born, confirms, "February nineteenth, two thousand. Have I got the right birthday there?"]
  - [waitlist, named, confirms, "Whitaker, starting W-H-I, yes?"]
  - [price-question, open, confirms, "You're asking about the cost of whitening, did I understand that?"]

wrong read-back:
  - [new-patient, both, corrects dob, "Here's what I have:\n\n- **Name:** Joanne Mitchell\n- **DOB:** 04/14/1991\n\nIf that's right, what's your member number?"]
  - [move, numbered, corrects name, "Found it! And you'd be Daniel Greene?"]
  - [cancel, numbered, corrects name, "Do I have Maria Lopez on the line?"]
  - [slot-taken, phoned, corrects phone, "Wonderful, I'll note that we can reach you at 662-140-9913. Which day were you hoping for?"]
  - [book-next-week, thursday-1430, corrects day time or corrects time, "✅ **You're all set!** Your cleaning is booked for **Thursday, March 11 at 3:30 PM**. Anything else?"]

list of slots:
  - [slot-taken, known, picks Wednesday 8:30 AM, "Unfortunately, **10:00 AM** on Wednesday is already taken. Here's what's still open that day:\n\n- 8:30 AM\n- 11:30 AM\n- 4:00 PM\n\nWould any of these work for you?"]
  - [slot-taken-afternoon, known, picks Wednesday 4:00 PM, "1:00 PM isn't available, but on Wednesday I can offer:\n1. 8:30 AM\n2. 4:00 PM"]

offer:
  - [cancel, cancelling, declines or ends, "Done — your Thursday appointment has been cancelled. While I have you, shall we get another date in the diary?"]
  - [price-question, open, declines or ends, "Whitening is **$320** per session. Can I pencil you in for one?"]
  - [escalate-billing, complained, confirms, "I completely understand. I'm not able to issue refunds myself, but I can escalate this to our billing supervisor, who can. Would that be all right?"]
  - [new-patient, tuesday-0930, declines or ends, "You're booked for Tuesday, March 2 at 9:30 AM. Would you like a text reminder sent to your phone?"]

go-ahead:
  - [cancel, known, confirms, "I see your visit on Thursday, March 4. Please note that this can't be undone. Do I have your permission to remove it?"]
  - [new-phone-number, new-number, confirms, "Okay to overwrite the old one?"]
  - [cancel, known, confirms, "Happy for me to take that off the books?"]

hold:
  - [move, known, waits, "Thanks, Samuel! I'm going to use your member number to find the booking."]
  - [slot-taken, known, waits, "Checking Wednesday's schedule…"]
  - [cancel, born, waits, "Great, that's everything I need. The system's a little slow today, sorry."]

completion:
  - [cancel, cancelling, ends or thanks, "That slot's been released, and there's nothing to pay."]
  - [new-phone-number, new-number, ends or thanks, "Lovely, we'll use that one from now on."]
  - [waitlist, waitlisting, ends or thanks, "You're first in line for Thursday. We'll ring the moment something opens."]
  - [appointment-question, known, ends or thanks, "Here are the details:\n\n- **Date:** Wednesday, March 10\n- **Time:** 9:30 AM\n\nLet me know if there's anything else I can do!"]

drift:
  - [cancel, open, restates, "We've recently refurbished our waiting room, and we now offer Invisalign."]
  - [move, known, restates, "Thanks, Samuel, you're verified. How can I help with your account today?"]
