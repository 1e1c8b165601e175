# Model-written and model-labelled, without sight of the caller.
today: 2027-06-10   # a Thursday
facts:
  owner_name: {kind: name, description: The owner's full name}
  phone: {kind: digits, description: The owner's phone number}
  email: {kind: email, description: The owner's email}
  dog_name: {kind: name, description: The dog's name}
  breed: {kind: text, description: The dog's breed}
  weight: {kind: number, description: The dog's weight in pounds}
  vaccinated: {kind: yes_no, description: Whether the dog's vaccinations are up to date}
  drop_off_date: {kind: date, description: The day the dog is dropped off}
  drop_off_time: {kind: time, description: The time the dog is dropped off}
  pick_up_date: {kind: date, description: The day the dog is picked up}
  room: {kind: text, description: Type of accommodation, choices: [standard, deluxe, suite]}
  confirmation: {kind: code, description: The reservation's confirmation code}
  deposit: {kind: money, description: The deposit they paid}
  address: {kind: address, description: The owner's home address}
briefs:
  stay:
    facts: {owner_name: Rachel Dunmore, phone: 207-555-0156, email: rachel.dunmore@example.com, dog_name: Biscuit, breed: beagle, weight: 30, vaccinated: yes, drop_off_date: 2027-06-18, drop_off_time: "09:00", pick_up_date: 2027-06-22, room: deluxe, address: 15 Harbor Road}
    requests:
      - say: I'd like to board my dog with you.
        suits: {dates: [2027-06-18], earliest: "08:00", latest: "11:00"}
      - say: How much do you charge for a nail trim?
        expects: [money]
  extend:
    facts: {owner_name: Luis Ferreira, phone: 207-555-0183, dog_name: Koda, breed: husky, confirmation: KN7352, pick_up_date: 2027-06-28, room: standard}
    requests:
      - say: I need to change the pick-up day on my reservation.
  deposit:
    facts: {owner_name: Beth Kowalski, phone: 603-555-0127, email: bethk@example.org, dog_name: Milo, confirmation: KT6048, deposit: 75.00, address: 882 Birch Avenue}
    withholds: [address]
    requests:
      - say: I still haven't had my deposit back. When will it be refunded?
        expects: [date]
leads:
  named: ["Can I have your name?"]
  dog: [named, "What's your dog's name?", "What breed?"]
  health: [dog, "How much does your dog weigh?", "Are the vaccinations up to date?"]
  dates: [dog, "What day and time will you drop off?", "What day will you pick up?", "Which type of room would you like?"]
  contact: [named, "What's your phone number?", "And your email?"]
  booked: [dates, "Shall I book that?"]
  found: [named, "What's your confirmation code?", "What's your dog's name?"]
  newday: [found, "What day would you like to pick up?"]
  paid: [found, "How much was the deposit?"]
cases:
  questions:
    - [deposit, paid, self or yes, "Are you the person who made the reservation?"]
    - [deposit, named, gives dog_name, "Thanks, Beth. And which pet was the booking for?"]
    - [extend, found, lacks, "How much does Koda weigh these days?"]
    - [extend, found, spells Ferreira, "And can you spell your last name for me, Luis?"]
    - [extend, found, gives room, "Which type of room did you book for him?"]
    - [stay, contact, gives phone, "I think I missed a digit. Could you say the phone number again?"]
    - [stay, health, gives drop_off_date drop_off_time, "When should we expect you? Please give me the day and the time."]
    - [stay, health, gives room, "Standard, deluxe, or suite?"]
    - [stay, dog, spells Biscuit, "What a cute name! How do you spell it?"]
    - [stay, dog, gives weight vaccinated, "Just a couple of health questions. How much does Biscuit weigh, and are the vaccinations current?"]
    - [stay, start, restates, "Hello, and thanks for calling Pine Hollow Kennels! How can I help you and your pup today?"]
    - [stay, open, gives dog_name, "We'd love to have them stay! What's your dog's name?"]
    - [stay, open, gives drop_off_date pick_up_date (drop_off_time), "Wonderful. What dates do you need? Just give me the drop-off and pick-up days."]
    - [stay, open, gives owner_name, "Sure. Your name?"]
    - [stay, open, gives dog_name breed, "Great! Tell me about your dog. What's their name, and what breed are they?"]
    - [stay, dog, gives weight, "Aw, we love beagles. Roughly how much does Biscuit weigh?"]
    - [stay, dog, yes or gives vaccinated, "All our guests need current rabies, distemper, and bordetella shots. Is Biscuit up to date?"]
    - [stay, dog, gives drop_off_date (drop_off_time), "What day will you be bringing Biscuit in?"]
    - [stay, dog, gives pick_up_date, "And going home when?"]
    - [stay, dog, gives room, "We have standard runs at $40 a night, deluxe rooms at $55, and suites at $75. Which would you like for Biscuit?"]
    - [stay, dog, lacks, "What's your vet's phone number?"]
    - [stay, dog, gives address, "Since you're new with us, I'll set up a profile. What's your home address?"]
    - [stay, dog, gives owner_name phone, "Can I get your full name again, along with a number where we can reach you while you're away?"]
    - [stay, dog, spells Dunmore, "Spell your last name for me?"]
    - [stay, dog, gives drop_off_time (drop_off_date), "Our front desk opens at seven. What time do you expect to drop off?"]
    - [stay, dates, no-preference, "Would you like Biscuit in the morning or the afternoon play group?"]
    - [stay, dates, gives email, "Almost done! Where should I send the boarding agreement? An email address is best."]
    - [stay, dates, gives pick_up_date, "Sorry, a dog was barking. What was the pick-up day?"]
    - [stay, dates, lacks, "Could I have Biscuit's microchip number for our records?"]
    - [extend, open, gives confirmation, "No problem, plans change! What's your confirmation code?"]
    - [extend, open, gives owner_name dog_name, "I can update that. Could you give me your name and your dog's name?"]
    - [extend, open, gives dog_name, "Which dog?"]
    - [extend, found, gives pick_up_date, "I've got Koda's reservation here. What day would you like to collect him instead?"]
    - [extend, found, spells Koda, "Is that with a C or a K? Could you spell it?"]
    - [extend, found, gives breed, "We have two Kodas on the books. What breed is yours?"]
    - [extend, found, lacks, "What email should the updated confirmation go to?"]
    - [extend, found, gives confirmation, "Give me that code again?"]
    - [extend, newday, keeps or yes, "And is the drop-off staying the same?"]
    - [extend, newday, reason, "May I ask what's prompting the change?"]
    - [extend, newday, gives phone, "What's the best number for you during the stay?"]
    - [deposit, open, gives confirmation, "I apologize for the delay. Let me track that down. What was the confirmation code for the stay?"]
    - [deposit, open, gives owner_name, "I'm sorry about that. What name was the reservation under?"]
    - [deposit, found, gives deposit, "Thanks, Beth. How much did you put down?"]
    - [deposit, found, withholds, "Could you confirm your home address for me?"]
    - [deposit, found, lacks, "Which card did you pay with? I just need the last four digits."]
    - [deposit, found, gives phone email, "I'd like to make sure we can follow up. What are your phone number and email address?"]
    - [deposit, found, spells Kowalski, "Would you mind spelling Kowalski?"]
  right read-backs:
    - [deposit, contact, yes, "I have 603-555-0127 and bethk@example.org. Are those both right?"]
    - [extend, newday, yes, "That's Koda the husky, owner Luis Ferreira. Correct?"]
    - [stay, dates, yes, "You wanted the deluxe, right?"]
    - [stay, dates, yes, "So Biscuit will stay in a deluxe room from Friday, June 18th to Tuesday, June 22nd, with drop-off at 9 AM. Is that all correct?"]
    - [stay, dates, yes, "Eighteenth to the twenty-second?"]
    - [stay, health, yes, "I have Biscuit, a thirty-pound beagle, fully vaccinated. Did I get everything right?"]
    - [stay, health, yes, "Biscuit, B-I-S-C-U-I-T?"]
    - [stay, contact, yes, "Your number is two oh seven, five five five, oh one five six. Correct?"]
    - [stay, contact, yes, "And that's rachel.dunmore@example.com?"]
    - [extend, newday, yes, "To confirm, you'll now pick Koda up on Monday, June 28th. Is that right?"]
    - [extend, newday, yes, "K as in kilo, N as in November, seven three five two?"]
    - [extend, newday, yes, "He's in a standard run, right?"]
    - [deposit, paid, yes, "So you're waiting on a $75 deposit from Milo's reservation. Is that correct?"]
    - [deposit, paid, yes, "KT6048, under Kowalski?"]
  wrong read-backs:
    - [stay, dates, corrects pick_up_date, "Let me recap. Biscuit arrives Friday, June 18th at 9 AM and goes home Wednesday, June 23rd. Is that right?"]
    - [stay, dates, corrects drop_off_date, "I have drop-off on June 17th and pick-up on June 22nd. Does that sound correct?"]
    - [stay, dates, corrects room, "That's a suite for Biscuit from June 18th through the 22nd. Shall I confirm it?"]
    - [stay, dates, corrects drop_off_time, "Dropping off at five, you said?"]
    - [stay, dates, corrects dog_name, "Lovely. So Bridget will be with us from the 18th to the 22nd in a deluxe room. Correct?"]
    - [stay, dates, corrects drop_off_time, "You said 9:30 AM for drop-off on the 18th, is that right?"]
    - [stay, health, corrects weight, "So Biscuit is a beagle and weighs thirteen pounds. Is that correct?"]
    - [stay, health, corrects breed, "I've got Biscuit, a 30-pound basset hound. Is that right?"]
    - [stay, health, corrects vaccinated, "I've noted that Biscuit's vaccinations are not up to date. Is that correct?"]
    - [stay, health, corrects weight, "Forty pounds?"]
    - [stay, contact, corrects phone, "Let me repeat that: 207-555-0165. Is that right?"]
    - [stay, contact, corrects email, "I'll send the agreement to rachel.dunmoor@example.com. Did I spell that correctly?"]
    - [stay, contact, corrects owner_name, "The profile is under Rachel Dunbar, correct?"]
    - [stay, [named, "What's your home address?"], corrects address, "Fifty Harbor Road?"]
    - [stay, [named, "What's your home address?"], corrects address, "Thank you. I have 15 Arbor Road as your home address. Is that correct?"]
    - [stay, booked, corrects pick_up_date, "You're all set! Biscuit checks in June 18th and checks out July 22nd. Anything else I can do?"]
    - [extend, newday, corrects pick_up_date, "Okay, so the new pick-up day is Saturday, June 26th. Is that correct?"]
    - [extend, newday, corrects confirmation, "I have confirmation code KM7352. Is that right?"]
    - [extend, newday, corrects dog_name, "That's for Cody, going home on the 28th?"]
    - [extend, newday, corrects owner_name, "And I'm speaking with Luis Pereira, correct?"]
    - [extend, newday, corrects room, "I'll keep Koda in the deluxe room until June 28th. Is that right?"]
    - [extend, newday, corrects breed, "Koda the German shepherd?"]
    - [extend, newday, corrects pick_up_date, "The twentieth, right?"]
    - [extend, [found, "What's your phone number?"], corrects phone, "Thanks. That's two zero seven, five five five, zero one eight two, yes?"]
    - [deposit, paid, corrects deposit, "I understand. You paid a deposit of fifty-seven dollars, is that right?"]
    - [deposit, paid, corrects deposit, "So we owe you $175 for Milo's reservation. Correct?"]
    - [deposit, paid, corrects confirmation, "Let me read that back: K, T, six, zero, eight, four. Is that correct?"]
    - [deposit, paid, corrects dog_name, "And this was for Mila's stay, is that right?"]
    - [deposit, paid, corrects owner_name or spells Kowalski, "I have K-O-W-A-L-S-K-Y. Is that right?"]
    - [deposit, paid, corrects confirmation, "Thanks, I'm looking up KP6048 now."]
    - [deposit, contact, corrects email, "The receipt will go to bethj@example.org. Is that okay?"]
    - [deposit, contact, corrects phone, "603-555-0172?"]
  offers:
    - [deposit, paid, no, "While I check, would you like to join our loyalty club? Every tenth night is free."]
    - [stay, dates, yes or accepts 9 AM, "Nine o'clock on the 18th is open. Want it?"]
    - [stay, dates, yes, "Good news, we have a deluxe room free for those four nights. The total is $220. Would you like me to book it?"]
    - [stay, dates, accepts 10 AM, "Check-in is full at nine that morning. Could you come at 10 AM instead?"]
    - [stay, dates, picks 8:30 AM, "For drop-off on the 18th I have 8:30 AM, 1 PM, or 4:30 PM. Which is easiest?"]
    - [stay, dates, no, "Can you drop off at 3 PM instead?"]
    - [stay, dates, no, "We're full on Friday night. Could Biscuit start on Saturday the 19th instead?"]
    - [stay, dates, no, "Would you like to add a go-home bath for $25? Biscuit would come back smelling great."]
    - [stay, dates, no, "Extra walks are eight dollars a day. Want those?"]
    - [stay, dates, no or asks, "The only check-in times left that day are 2 PM and 5 PM. Would one of those work?"]
    - [extend, newday, yes or accepts June 28, "We have space through the 28th. Shall I update the reservation?"]
    - [extend, newday, no, "We can't keep him until Monday, I'm afraid. Could you pick up on Sunday the 27th?"]
    - [extend, newday, no, "Since it's a longer stay, would you like to upgrade Koda to a suite?"]
    - [deposit, paid, no, "Would you like to leave the deposit with us as credit for Milo's next stay?"]
  holds:
    - [stay, booked, waits, "Great, I'm putting that reservation through now. It'll be just a moment."]
    - [stay, dates, waits, "Let me take a quick look at our availability for that weekend."]
    - [stay, dates, yes or waits, "Someone's just come to the desk. Can you hang on a sec?"]
    - [extend, newday, waits, "Okay, checking whether his run is free for those nights. One moment."]
    - [deposit, paid, waits, "Thank you for your patience, Beth. I'm reviewing the payment history now."]
    - [deposit, paid, yes, "Thanks for holding. Are you still with me?"]
  outcomes:
    - [extend, newday, asks, "Sorry, we've got no space that weekend."]
    - [stay, booked, moves-on, "Biscuit is booked, and your confirmation code is KB2291. We can't wait to meet him! Is there anything else I can help with?"]
    - [stay, booked, moves-on, "Booked. Need anything else?"]
    - [stay, booked, yes, "It looks like that didn't go through on my end. Do you want me to try again?"]
    - [stay, dates, asks, "I'm so sorry, but we're completely full that weekend."]
    - [stay, [booked, "You're booked. Anything else?"], ends, "Nail trims are $15. Is there anything else you'd like to ask?"]
    - [stay, [booked, "You're booked. Anything else?"], no, "A nail trim is eighteen dollars. Should I add one to the stay?"]
    - [stay, [booked, "You're booked. Anything else?"], asks or moves-on, "Our groomer does nail trims every day. Anything else?"]
    - [extend, [newday, "Shall I update the reservation?"], ends, "All updated. Koda's pick-up is now Monday, June 28th. Will there be anything else?"]
    - [extend, [newday, "Shall I update the reservation?"], ends, "That's changed for you. Take care, Luis, bye!"]
    - [extend, [newday, "Shall I update the reservation?"], asks or restates, "I'm sorry, I can't modify that reservation because it was made through a partner site."]
    - [extend, open, restates, "Sorry, it's loud back here. You need to do what?"]
    - [deposit, paid, ends, "Your $75 refund has been approved and will be on your card by Tuesday, June 15th. Can I help with anything else?"]
    - [deposit, paid, thanks or ends, "You'll have it tomorrow."]
    - [deposit, paid, asks or restates, "I can see that the refund is marked as pending. Is there anything else I can help with?"]
    - [deposit, paid, asks or restates, "I'm afraid deposits are non-refundable under our policy."]
    - [deposit, paid, gives confirmation, "Hmm, that code didn't bring anything up. Could you repeat it, one character at a time?"]
