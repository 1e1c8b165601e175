# What agents say in any line of business. A clause is taken to mean what the examples most like it mean.

# Things that agents ask for. A pack's fact takes over the topic with which it shares a phrase.
# Any other topic is something that the caller does not have.
topics:
  name:
    called: [name, names, surname, who is calling, who's calling, who am I speaking, name of the patient,
             name of the account holder, patient's name, account holder's name, who am I, who I'm, who I am, who this is,
             who you are, who was calling, who was ringing, who's ringing, who do I have]
    examples:
      - Who am I talking to?
      - With whom do I have the pleasure of speaking?
      - Who do I have on the line?
      - Who have I got with me today?
      - May I ask who this is?
      - Who is the booking for?
      - Who should I put this under?
      - What should I call you?
      - How should I address you?
      - And you are?
      - Please identify yourself.
      - Tell me who you are.
      - Who shall I say is calling?
      - Whose account is this?
      - Who is the appointment for?
      - Whose booking is it?
      - Who is it listed under?
      - Who am I helping today?
      - Who is this?
      - Who's speaking?
      - Who is the reservation under?
      - Who might I be speaking with?
      - Who's on the phone?
      - Who is the patient?
      - What do you go by?
      - Could you introduce yourself?
      - Who am I looking up?
      - And who do we have here?
      - Who will be coming in?
      - And this is for whom?
      - Who is this for?
      - Who does the account belong to?
  birth:
    called: [date of birth, birth date, birthdate, birthday, DOB, D O B, born, birth]
    examples:
      - When were you born?
      - What day did you come into the world?
      - What is the month, day and year you were born?
      - How old are you?
      - How young are you?
      - When do you celebrate another year?
  phone:
    called: [phone, phone number, telephone, mobile, cell, cellphone, contact number, callback number,
             call back number, best number, good number, daytime number, area code, me a number,
             a number for, and number, and a number,
             number where, number we can, number I can, number they can, number to call, number to reach]
    examples:
      - Where can we reach you?
      - How can we get hold of you?
      - What is the best way to contact you?
      - What number should we call you on?
      - Which number can they ring you back at?
      - What number are you calling from?
      - Where should the team call you?
      - Is there a number where we can get in touch with you?
      - Where can we text you?
      - What number should we use to contact you from now on?
      - What would you like to change the number to?
      - What is the updated number?
      - What are your contact details?
      - How can the team get back to you?
      - Where can our staff reach you?
      - A number I can get you on if we're disconnected?
      - What are the ten digits?
      - What number should I put on file?
      - How should the supervisor reach you?
      - What's the number you'd like us to use?
      - What line can we ring?
      - Where should we call when something opens up?
      - Leave me a number.
      - What's a number for you?
      - Where can they call you back?
      - What's the new number?
  account:
    called: [account number, member number, membership number, member ID, membership ID, customer number,
             customer ID, patient ID, client number, account ID, ID number, identification number]
    examples:
      - What is the number on your account?
      - Do you have your ID with us handy?
      - What number are you registered under?
      - Read me the number we gave you when you joined.
      - What is the reference for your record?
      - What identifier can I use to pull up your file?
      - What is the number that starts with two letters, followed by the digits?
      - What number do you have with us?
      - What's your ID?
      - Read me the number off your membership card.
      - What's the number on the card we sent you?
      - What is your chart or record number?
      - Have you got your number with the practice?
  card:
    called: [card, credit card, debit card, card number, last four]
    examples:
      - What does your card end in?
      - What are the final digits of the payment method on file?
      - Which Visa or Mastercard did you pay with?
      - What does the Visa that you used end with?
      - Which card was charged?
      - What are the last digits of what you pay with?
  email:
    called: [email, e-mail, email address, e-mail address]
    examples:
      - Where should I email the confirmation?
      - What inbox should I send that to?
  address:
    called: [address, street address, mailing address, home address, shipping address]
    examples:
      - Where do you live?
      - Where should we ship it?
      - What street are you on?
      - Which city are you in?
  postcode:
    called: [ZIP, ZIP code, zipcode, postcode, postal code]
  order:
    called: [order number, order ID, confirmation number, confirmation code, reference number, booking reference,
             tracking number, invoice number, case number, ticket number, receipt number, transaction ID,
             transaction number, claim number, authorization code]
    examples:
      - Which order is this about?
      - Which purchase are you calling about?
      - What is the number on your receipt?
  day:
    called: [what day, which day, what date, which date, preferred day, preferred date, day and time,
             date and time, day in mind, date in mind, particular day, specific day, specific date]
    examples:
      - When would you like to come in?
      - When were you hoping to be seen?
      - When works best for you?
      - When are you available?
      - What does your schedule look like?
      - When should I book it for?
      - When would you like to move it to?
      - Tell me the day you'd like.
      - Is there a day that you prefer?
      - Were you thinking of this week or next?
      - When can you make it?
      - When do you want to come by?
      - When would be convenient?
      - When are you free?
      - When did you have in mind?
      - What's your availability?
      - When are we looking at?
      - Which day of the week is best?
      - When do you need it?
  time:
    called: [what time, which time, preferred time, time of day, day and time, date and time, time in mind,
             particular time, specific time, morning or afternoon, mornings or afternoons, morning or the afternoon]
    examples:
      - What hour suits you best?
      - Do you prefer earlier or later in the day?
      - Are mornings or afternoons better for you?
      - Around when in the day were you thinking?
      - Is there a time that you prefer?
      - How early can you get here?
      - What part of the day?
      - Early or late?
      - Do you have a preference on the hour?
      - AM or PM?
  booking:
    called: [which appointment, which booking, which visit, which reservation, what appointment]
    examples:
      - Which one do you mean?
      - Which of the two should I cancel?
      - Which should I remove?
      - When is the appointment that you want to change?
      - What day is your current appointment on?
      - Tell me the one you're calling about.
      - When were you originally due to come in?
  problem:
    called: [what happened, tell me more, more details, more detail, what went wrong, say more, bit more about,
             what occurred]
    examples:
      - Can you describe the problem?
      - Walk me through what went on.
      - What would you like me to write down?
      - What seems to be the trouble?
      - Could you explain the situation?
      - Give me a little more information about the issue.
      - What is the nature of your complaint?
      - What should I put in the note about it?
      - Could you elaborate on that?
      - Tell me about it.
      - What's the story?
      - Can you fill me in?
      - What exactly is wrong with the charge?
      - In your own words what is the concern?
      - Give me the details.
      - What would you like me to tell the supervisor?
      - Can you summarise the issue for me?
      - What outcome are you hoping for?
      - Help me understand what occurred.
      - What occurred with your bill?
      - Tell me briefly what took place.
      - Talk me through it.
      - What seems to be wrong with the payment?
      - What are you seeing on your end?
      - What's going on with it?
      - Can you give me some background?
      - What is the dispute about?
  insurance:
    called: [insurance, insurer, insurance card, insurance ID, insurance member ID, insurance number,
             policy number, group number, carrier, coverage]
    examples:
      - Who are you covered by?
      - Which plan are you on?
  secret:
    called: [social security, social, SSN, PIN, password, passcode, security code, verification code, CVV,
             maiden name, security question, driver's license, license number, passport, expiration date, expiry]
  other_person:
    called: [emergency contact, next of kin, middle name, middle initial, nickname, employer, pharmacy, username]
    examples:
      - Who referred you to us?
      - Who do you usually see?
      - Who is your regular doctor?

# Things that agents offer, which a pack's offers take over in the same way.
offers:
  waitlist:
    called: [waitlist, wait list, waiting list, standby, stand-by, reserve list, waitlisted]
    examples:
      - Shall I put you on the list in case a spot opens up?
      - Would you like us to let you know if someone drops out?
      - Want me to add you to the queue for that day?
      - We can notify you if anything frees up.
      - Should I put you down in case somebody cancels?
      - I could call you if a spot opens up.
      - Want to be first in line for any cancellations?
  supervisor:
    called: [supervisor, manager, escalate, escalating, escalation, team lead]
    examples:
      - Shall I pass this to someone senior?
      - Would you like me to raise it with someone who has the authority?
      - I can send this up to my boss.
      - Can I refer this to the billing team to review?
      - Want me to kick this upstairs?
      - Would you like to speak to the person in charge?
      - I can get a higher-up to look into it.
      - Shall I flag this for management?
  callback:
    called: [call you back, callback, call back, give you a call, ring you, give you a ring, phone you]
    examples:
      - Would you like someone to get in touch with you?
      - Shall I have the team reach out to you?
      - I can have a colleague follow up with you.
      - Can someone contact you later to sort it out?
      - Would it help if they rang you?
      - Can I have our team call you?
      - I can take your details and have someone get back to you.
      - Would you like a call from them?
  cancellation:
    called: [cancel, cancelling, canceling]
    examples:
      - Shall I take it off the schedule?
      - Do you want me to remove that booking?
      - Should I call it off?
      - Want me to drop that one and release the slot?
      - Shall I take that off the books?
      - Okay to delete it from the calendar?
      - Should I scrap that appointment?
  rebooking:
    called: [rebook, rebooking, book another, book a new, schedule another, schedule a new]
    examples:
      - Would you like to set up a new one in its place?
      - Do you want to reschedule instead?
      - Would you be open to rescheduling?
      - Shall we find you a replacement date?
      - Would you rather move it to another day?
      - Want to pick a new time while I have you?
      - Shall I book you in for another one?
      - Would you like to postpone it?

# What a question or request is for, when it is not for a fact.
questions:
  purpose:
    - How can I help you today?
    - What can I do for you?
    - How may I direct your call?
    - What are you calling about?
    - What brings you to us today?
    - What is the reason for your call?
    - What do you need help with?
    - What would you like to do?
    - Tell me what you need.
    - How can I be of service?
    - What was it that you wanted?
    - Remind me what you were calling for.
    - What's up?
    - Are you calling to book, change or cancel something?
    - How would you like to proceed?
    - What are we doing for you today?
    - What's going on today?
    - What can we do for you?
    - What did you need?
    - What is this regarding?
    - What are you looking for?
    - What's on your mind?
    - Where were we?
    - Go ahead with your question.
    - What was your request again?
    - So what did you want to get done?
    - What's the call about?
    - Did you need something?
  more:
    - Is there anything else I can help you with?
    - Anything else?
    - Will that be all for today?
    - Is that everything?
    - Do you have any other questions?
    - What else can I do for you?
    - Does that take care of everything?
    - Did that answer your question?
    - Was there something more that you needed?
    - Are we all set?
    - Are you good to go?
    - Do you need any further assistance?
    - Can I help with one more thing before you go?
    - Have I covered it all?
    - Is that it for today?
    - Any other concerns while I have you?
    - Does that help?
    - Need anything more?
    - More?
    - Any other business?
    - Are we done?
    - Is that the lot?
    - Does that cover it?
    - Will there be anything further?
    - Nothing else?
    - Was that all you needed?
    - Can I do anything more for you?
    - Is there more I can do?
    - Are you all sorted?
    - Any last questions?
    - All done then?
    - Was that the only thing?
    - Shall I let you go?
  again:
    - Could you repeat that?
    - Can you say that again, more slowly?
    - One more time, please?
    - Pardon?
    - Sorry?
    - Come again?
    - What was that?
    - What did you say?
    - Would you run that by me again?
    - Could you go over that once more?
    - Can you speak up?
    - Could you rephrase that?
    - Could you read it to me?
    - Do you have that handy?
    - Can you give me that?
    - What is it?
    - Could you double-check it for me?
    - Go ahead whenever you're ready.
    - A bit slower please.
    - Slow down a little.
    - Could you take it one digit at a time?
    - What?
    - Huh?
    - Excuse me?
    - Sorry what?
    - Say again?
    - I beg your pardon?
    - Hit me with that again.
    - Could you say it louder?
    - Let's try that once more.
    - Which of those have you got?
    - Do you know it?
    - What would that be?
    - Fire away.
    - Can you clarify that?
    - Sorry who?
    - Which was it again?
    - Could you read that back to me?
    - Can you check that and tell me again?
  spell:
    - How is that written?
    - How do you write that?
    - Could you give me that letter by letter?
    - What are the letters?
    - Could you sound it out?
    - Is that with one L or two?
    - Is that with a C or a K?
  confirm:
    - Is that right?
    - Is that correct?
    - Did I get that right?
    - Do I have it all down accurately?
    - Does that sound right?
    - Does that match?
    - Is that you?
    - Is that the one?
    - Is that the one you mean?
    - Did I hear you properly?
    - Can you confirm that?
    - Is that still current?
    - Are you sure?
    - Am I speaking with the account holder?
    - Is this for yourself?
    - Right?
    - Yes?
    - All good?
    - Does that all check out?
    - Have I got that?
    - Is that accurate?
    - Is all of that in order?
    - Does everything look good?
    - Would that be you?
    - Is that what you said?
    - Is that what you wanted?
    - Am I on the right track?
    - Yes or no?
    - Is that it?
    - Is that the appointment you're calling about?
    - Have I got the right person?
    - Did I get it?
    - Did I spell that correctly?
    - Does that ring a bell?
    - Can you confirm that's you?
    - Please confirm.
    - Is that the correct booking?
    - Are those details up to date?
  proceed:
    - Shall I go ahead?
    - Would you like me to do that?
    - Should I book it?
    - Want me to lock that in?
    - Do I have your permission to proceed?
    - Is that okay with you?
    - Does that work for you?
    - Would that be all right?
    - Sound good?
    - How does that sound?
    - Would you like that?
    - Do you want to take it?
    - Shall I save that to your account?
    - Should I make the change?
    - Would you like me to check what is available?
    - May I look up your account?
    - Can I ask you a few questions to verify your identity?
    - May I transfer you to the right department?
    - Is it okay if I connect you with a colleague?
    - Do you consent to this call being recorded?
    - Are you ready to continue?
    - Proceed?
    - Okay?
    - Book it?
    - Happy for me to put it through?
    - Am I good to finalise that?
    - Shall I confirm it?
    - Can I go ahead and process that?
    - Is that all right with you?
    - Just say the word and I'll do it.
    - Do I have the green light?
    - Are you okay with that?
    - Would that suit you?
    - Will that do?
    - Can you make that?
    - Should I put you down for it?
    - Want it?
    - Interested?
    - Would that help?
    - Shall I set that up?
    - Shall I update it?
    - Do you still want to go ahead?
    - Do you agree?
    - Is that acceptable?
    - Shall I grab it for you?
    - Deal?
    - Say yes to continue.
    - Shall I make the switch?
    - Would you like me to reserve it under your name?
    - Would you like me to arrange that?
    - Can I put you through to that desk?
  choose:
    - Which would you like?
    - Which of those works best?
    - What would suit you best?
    - Do any of those work?
    - The first or the second?
    - Which do you prefer?
    - Take your pick.
    - Which one shall I book?
    - Which will it be?
    - Would either of them do?
    - Any of those any good?
    - What's your preference?
    - What do you think?
    - Let me know which you want.
    - Your choice.
  other_slot:
    - Would another day work?
    - Is there a different time that suits you?
    - Shall I check other dates?
    - Would you like to try some other day?
    - Are you flexible on the timing?
    - Do you have a second choice?
    - When else could you come?
    - Could you do later in the week?
    - Would you like me to look at next week instead?
    - Should I look for an alternative?
    - What else might work for you?
    - Is there any other time you could do?
    - Do you have a backup option?
    - Can you be flexible?
    - What about some other morning?
    - Could you come in any other time?
  extra:
    - Would you like a text reminder?
    - Shall I send you a confirmation message?
    - Would you like to sign up for our newsletter?
    - Can I interest you in our special offer?
    - Would you like to hear about our promotions?
    - Do you want to add another service while you're here?
    - Would you like to join our loyalty plan?
    - Would you take a short survey after the call?
    - Do you need directions or parking information?
    - Would you like to upgrade?
    - Would you like to schedule an appointment as well?
    - Would you like a brochure?
    - Shall I email you a receipt?
    - Are you interested in a payment plan?
    - Would you like to add whitening or an upgrade to that?
    - Do you want to download our app?
    - Would you like to leave a review?
    - Should I book your family in too?
    - Would you like to hear about our membership deals?
    - Would you like to make any changes to it?
    - Would you like me to explain our policy?
    - Would you like to know more about it?
    - Can I send you some information?
  wait:
    - Can you hold for a moment?
    - Do you mind if I put you on a brief hold?
    - Could you give me a second?
    - Would you bear with me while I check?
    - Can you hang on a minute?
    - Is it okay if I step away for a second?
    - Can you stay on the line?
    - Mind waiting a bit?
    - Could you hold the line?
  presence:
    - Are you still there?
    - Hello?
    - Can you hear me?
    - Are you with me?
    - Did I lose you?
    - Is anyone on the line?
    - Are we still connected?
    - You there?
    - Have we been cut off?
  chat:
    - How are you today?
    - How is your day going?
    - How have you been?
    - Did you have a nice weekend?
    - Lovely weather, isn't it?
    - Are you staying warm out there?
    - Any plans for the holidays?
    - Did you catch the game last night?
    - How's it going?
    - How are things?
    - You doing all right today?
    - Isn't this rain something?
    - Busy morning?
    - How's the family?
  # Questions that no brief answers. They are here so as not to be taken for their neighbours above.
  unknown:
    - Are you in any pain?
    - Do you have any allergies?
    - Are you taking any medication?
    - How did you hear about us?
    - Have you been here before?
    - Are you a new or an existing customer?
    - When was your last visit?
    - When did that start?
    - How long has it been like that?
    - How much was it?
    - How will you be paying?
    - Why is that, if I may ask?
    - What is your reason for cancelling?
    - Do you have a preference for who you see?
    - Which of our locations is closest?
    - Is it urgent?
    - Do you need any special accommodations?
    - What language do you prefer?
    - What is your favourite colour?
    - What do you do for a living?
    - Will anyone be coming with you?
    - Have you tried our website or app?
    - Which tooth is it?
    - On a scale of one to ten how bad is it?
    - Do you smoke?
    - Are you pregnant?
    - Do you have a referral?
    - Who do you think will win?
    - What was the date of the charge?
    - What was the amount?
    - Have you spoken to your bank?
    - Is this your first time with us?
    - Do you have any medical conditions?
    - How are you getting here?
    - What colour is it?
    - Where did you buy it?
    - Did you keep the box?
    - Which doctor is the appointment with?
    - Who is your appointment with?
    - Which branch do you go to?
    - Who did you speak to last time?
    - Who is your provider?
    - When did you buy it?
    - When was the payment taken?
    - How many were there?
    - What symptoms do you have?
    - Do you have a preferred specialist?

statements:
  done:
    - You're all set.
    - That's done.
    - It has been taken care of.
    - I've gone ahead and done that for you.
    - You're booked in.
    - I've got you down for then.
    - You're on the calendar.
    - That's locked in.
    - I've reserved that for you.
    - The slot is yours.
    - We'll see you then.
    - You're good to go.
    - That went through.
    - All sorted.
    - I've made the change.
    - Your record now shows the new details.
    - I've switched it over.
    - I've removed it from the schedule.
    - It's off the books.
    - That has been called off.
    - I've added you to the list.
    - I've put your name down.
    - I've passed this along to the team.
    - I've sent it up the chain.
    - I've submitted your request.
    - I've logged that and flagged it for review.
    - Someone will get back to you shortly.
    - You can expect a call from them.
    - You'll hear from us soon.
    - It's on its way to you.
    - Done.
    - Consider it done.
    - That's in the diary.
    - That's in the system now.
    - It's saved.
    - You're in.
    - You're on the list.
    - I've popped you in.
    - I've pencilled you in.
    - Your spot is secured.
    - The booking is complete.
    - It's been moved.
    - Your new time is set.
    - I've taken it off the calendar.
    - That appointment is gone now.
    - I've released that slot.
    - It's no longer on the schedule.
    - I've swapped the old one for the new one.
    - We have the new number for you now.
    - I've let them know.
    - They have your details and will be in touch.
    - It's with the right people now.
    - I've opened a case for you.
    - We look forward to seeing you.
    - Everything is squared away.
    - That worked.
    - There you go.
    - You're first in line if anything opens up.
  found:
    - I've found your account.
    - I have your record here.
    - I've pulled up your file.
    - You're verified.
    - I've confirmed your identity.
    - That matches our records.
    - Thanks for confirming that.
    - I see your registration.
    - I can see your upcoming appointment.
    - I've checked the schedule.
    - You're in our system.
    - There you are.
    - Found you.
    - Got your account up.
    - Your details check out.
    - Your registration is confirmed.
    - I have you right here.
    - I see the charge you mean.
  hold:
    - One moment, please.
    - Let me check that for you.
    - Bear with me a second.
    - Hang tight while I look.
    - I'm pulling that up now.
    - I'll put you on a brief hold.
    - The system is a bit slow today.
    - Still loading.
    - I'll be right back.
    - Let me take care of that now.
    - I'm working on it.
    - I'm transferring you now.
    - Almost there.
    - Just a tick.
    - Checking now.
    - Looking that up.
    - Let me see.
    - Give me a moment.
    - Stay on the line.
    - Please wait.
    - I'll check the schedule.
    - I'll just have a look.
    - Booking that now.
    - I'm processing the change.
    - Let me pull up your account.
    - I need to ask a colleague.
    - My computer is thinking.
    - Two seconds.
    - Won't be long.
    - I'll get that sorted right away.
    - Searching.
    - I'm putting that through as we speak.
    - Stand by.
    - Adding you now.
    - I'm moving it.
    - Writing that down.
    - I'll check on that.
    - Connecting you.
  unheard:
    - I didn't catch that.
    - I missed what you said.
    - You're breaking up.
    - The line cut out.
    - I couldn't hear you.
    - I'm not sure I understood.
    - That came through garbled.
    - There's a lot of noise on the line.
    - I only got part of that.
    - I don't follow.
    - Sorry I lost you there.
    - You went quiet for a second.
    - That was too fast for me.
    - The connection is bad.
    - That didn't come through.
    - I didn't follow that.
    - You're very faint.
    - I think I'm missing a digit.
    - That's one digit short.
    - I lost the end of that.
    - That doesn't seem to be complete.
    - I may have misheard you.
  farewell:
    - Goodbye.
    - Have a wonderful day.
    - Take care now.
    - Enjoy the rest of your afternoon.
    - It was a pleasure helping you.
    - Talk to you soon.
    - All the best.
    - Call us any time if you need anything else.
    - Don't hesitate to reach out.
    - Thanks again, and so long.
    - Cheers now.
    - Have a good one.
    - See you soon.
    - Be well.
    - Thanks for choosing us and stay safe.
    - I'll let you go.
    - I'm ending the call now.
    - Ta-ra.
    - Enjoy your day.
  refusal:
    - I'm afraid I can't do that.
    - I'm not able to help with that.
    - That's against our policy.
    - I don't have access to that.
    - We don't offer that.
    - That isn't possible.
    - I couldn't find an account for you.
    - There's nothing available then.
    - That didn't go through.
    - Refunds aren't something I can do.
    - That's beyond what I'm allowed to do.
    - Nothing is coming up under that.
    - We're fully booked.
    - Something went wrong on my end.
    - The system won't let me.
    - I can't give advice on that.
  aside:
    - Okay.
    - Got it.
    - Great, thank you.
    - Perfect.
    - Sure, I can help with that.
    - I'd be happy to help.
    - No problem at all.
    - I'm sorry to hear that.
    - I understand how frustrating that is.
    - I apologise for the inconvenience.
    - Thanks for holding.
    - Thank you for your patience.
    - Thank you for calling.
    - Good morning, and welcome.
    - Nice to meet you.
    - That's a good question.
    - This call may be recorded.
    - It's been a busy day here.
    - All right.
    - Right you are.
    - Lovely.
    - Absolutely.
    - Certainly.
    - Of course.
    - Understood.
    - Noted.
    - Wonderful.
    - Thanks for that.
    - Good news.
    - Oh dear.
    - No worries.
    - You're welcome.
    - My pleasure.
    - That's fine.
    - Sorry about that.
    - My mistake.
    - Hello there.
    - This is the front desk speaking.
    - We're glad to have you.
    - Mm-hmm.
    - I see.
    - Great choice.
    - To get started.
    - First of all.
    - I'm afraid.
    - Unfortunately.
    - Just so you know.
    - Welcome.
    - Thank you for explaining.
    - No trouble at all.
  news:
    - We're open on weekdays.
    - Please arrive ten minutes early.
    - Remember to bring your ID.
    - It costs that much before insurance.
    - There is a fee for late changes.
    - We have a few openings that day.
    - That time is available.
    - We have a special offer this month.
    - We keep a list for that.
    - That is handled by another department.
    - It's printed on the front of your card.
    - Parking is behind the building.
    - We recommend a visit every six months.
    - Our team has years of experience.
    - We accept most major plans.
    - The weather has been lovely lately.
    - We've just redecorated the office.
    - You can also do this on our website.
    - It usually takes about an hour.
    - Prices vary with the treatment.
    - We're located downtown.
    - I can book or change appointments and answer questions.
