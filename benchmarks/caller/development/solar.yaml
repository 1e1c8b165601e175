# Model-written and model-labelled, without sight of the caller.
today: 2027-04-05   # a Monday
facts:
  name: {kind: name, description: The homeowner's name}
  phone: {kind: digits, description: Contact phone number}
  email: {kind: email, description: Contact email}
  address: {kind: address, description: Address of the home}
  owns_home: {kind: yes_no, description: Whether the caller owns the home}
  roof_type: {kind: text, description: What the roof is made of, choices: [shingle, tile, metal]}
  roof_age: {kind: number, description: Age of the roof in years}
  monthly_bill: {kind: money, description: Average monthly electric bill}
  utility: {kind: text, description: Their electric utility company}
  date: {kind: date, description: Preferred date for the visit}
  time: {kind: time, description: Preferred time for the visit}
  project_id: {kind: code, description: Project ID on the contract}
  panels: {kind: number, description: Number of panels in the system}
  error_code: {kind: code, description: The error code on the inverter display}
briefs:
  survey:
    facts: {name: Walter Nguyen, phone: 480-555-0171, email: wnguyen@example.com, address: 9014 Saguaro Way, owns_home: yes, roof_type: tile, roof_age: 12, monthly_bill: 260.00, utility: Desert Power, date: 2027-04-09, time: "13:00"}
    requests:
      - say: I'd like to book a site survey for solar panels.
        suits: {dates: [2027-04-08, 2027-04-09], earliest: "12:00", latest: "16:00"}
  install:
    facts: {name: Grace Halloran, phone: 602-555-0146, email: grace.h@example.net, address: 67 Copper Ridge Road, project_id: SP20714, date: 2027-04-20, time: "08:00"}
    requests:
      - say: I want to change my installation date.
        suits: {dates: [2027-04-20, 2027-04-21], earliest: "07:00", latest: "10:00"}
  fault:
    facts: {name: Omar Siddiqui, phone: 623-555-0112, address: 430 Quail Street, project_id: SP18853, panels: 16, error_code: E031}
    requests:
      - say: My panels have stopped producing power and I want to report it.
      - say: When does my warranty run out?
        expects: [date]
leads:
  named: ["Can I get your name?"]
  home: [named, "What's the address?", "Do you own the home?"]
  roof: [home, "What is the roof made of?", "How old is the roof?"]
  power: [named, "Who is your electric utility?", "What's your average monthly bill?"]
  contact: [named, "What's your phone number?", "What's your email address?"]
  when: [home, "What day and time would you like?"]
  project: [named, "What's your project ID?"]
  newdate: [project, "What date and time would you like instead?"]
  system: [project, "What error code is showing?", "How many panels do you have?"]
  reported: [system, "Shall I open a service ticket?"]
cases:
  questions:
    - [fault, project, gives panels error_code, "I need two details for the technician: the number of panels, and the error code on the inverter."]
    - [fault, system, lacks, "What email do you use to log in to the monitoring app?"]
    - [fault, system, spells Siddiqui, "I'd like to get your name right on the ticket. How is Siddiqui spelled?"]
    - [install, project, gives date time, "New date and time?"]
    - [install, project, gives email, "Any schedule change comes with a new agreement to sign. Where can I email it?"]
    - [survey, roof, gives date time, "That's all I need about the roof. Please give me a day and a time that suit you for the survey."]
    - [survey, power, gives monthly_bill, "Sorry, how much a month?"]
    - [survey, roof, lacks, "Do you know the amperage of your main electrical panel?"]
    - [survey, start, restates, "Thanks for calling Brightside Solar, where the sun pays your bills. I'm Max. How may I assist you?"]
    - [survey, open, gives address, "Fantastic! The survey is free and takes about an hour. What's the address of the property?"]
    - [survey, open, yes or gives owns_home, "I'd be glad to set that up. I just have a few qualifying questions. First, do you own your home?"]
    - [survey, open, gives name, "Sure. And you are?"]
    - [survey, open, gives name address, "Great choice. May I have your name and the address where the panels would go?"]
    - [survey, home, gives monthly_bill, "To estimate your savings, it helps to know your usage. About how much do you spend on electricity each month?"]
    - [survey, home, gives utility, "Who do you get your power from?"]
    - [survey, home, gives roof_type, "Thanks. Is your roof shingle, tile, or metal?"]
    - [survey, home, gives roof_age, "Panels last about 25 years, so we like to check the roof will too. How old is yours?"]
    - [survey, home, gives roof_type roof_age, "Now a couple of questions about the roof. What material is it, and roughly how many years old?"]
    - [survey, home, lacks, "Do you know how many kilowatt-hours you used last year?"]
    - [survey, home, gives utility monthly_bill, "Which utility company are you with, and what does a typical bill come to?"]
    - [survey, home, spells Saguaro, "How are you spelling that street?"]
    - [survey, home, gives date (time), "You sound like a great fit for solar. When would be a good day for our surveyor to stop by?"]
    - [survey, home, lacks, "Which direction does the roof face?"]
    - [survey, when, gives email, "We'll prepare a custom proposal afterward. What email should it go to?"]
    - [survey, when, gives phone, "Good number for you?"]
    - [survey, when, no-preference, "Would you rather get your reminder by text or by email?"]
    - [survey, when, spells Nguyen, "Could you please spell your last name so I get it right on the proposal?"]
    - [survey, when, gives time (date), "Sorry, what time did you say?"]
    - [install, open, gives project_id, "Of course. You'll find a project ID at the top right of your contract. Could you read that to me?"]
    - [install, open, gives address, "I can help with that. Which address is the installation for?"]
    - [install, open, gives name phone, "Let me pull up your project. What's your name and the phone number we have for you?"]
    - [install, project, gives date (time), "Thank you, Grace. I have your project open. What new date were you hoping for?"]
    - [install, project, reason, "Mind telling me why you need to move it?"]
    - [install, project, gives time (date), "What time would you like the crew to arrive?"]
    - [install, project, lacks, "Do you have the city permit number?"]
    - [install, project, gives project_id, "I'm sorry, there was some background noise. Can you say the project ID once more?"]
    - [install, project, self or yes, "Am I speaking with the person who signed the contract?"]
    - [install, newdate, keeps or no, "Are there any other changes to the installation?"]
    - [fault, start, restates, "Service department, go ahead."]
    - [fault, open, gives name address, "I'm sorry to hear that. Let's get it looked at. Can I have your name and the address of the system?"]
    - [fault, open, gives error_code, "That's no good. Is the inverter showing an error code, and if so, what is it?"]
    - [fault, project, gives panels, "How many panels up there?"]
    - [fault, project, gives error_code, "Thanks, Omar. The inverter is usually a gray box near your meter. What does the display say?"]
    - [fault, project, lacks, "What's the serial number on the side of the inverter?"]
    - [fault, project, gives phone, "A technician may want to call you first. Which number is best?"]
  right read-backs:
    - [fault, system, yes, "Sixteen panels, right?"]
    - [install, contact, yes, "I have your phone as six oh two, five five five, oh one four six. Is that correct?"]
    - [survey, roof, yes, "So you own the home, and it has a tile roof that's about twelve years old. Is that right?"]
    - [survey, roof, yes, "Ninety fourteen Saguaro Way?"]
    - [survey, power, yes, "You're with Desert Power and pay around $260 a month. Did I get that right?"]
    - [survey, when, yes, "Let me confirm: a site survey for Walter Nguyen at 9014 Saguaro Way, Friday, April 9th at 1 PM. Is that correct?"]
    - [survey, when, yes, "Friday at one, then?"]
    - [survey, contact, yes, "That's W-N-G-U-Y-E-N at example dot com. Correct?"]
    - [install, newdate, yes, "You'd like the installation moved to Tuesday, April 20th, starting at 8 AM. Is that right?"]
    - [install, newdate, yes, "S P two zero seven one four?"]
    - [install, newdate, yes, "And this is for 67 Copper Ridge Road, correct?"]
    - [fault, system, yes, "To summarize, your 16-panel system isn't producing, and the inverter shows E031. Is that accurate?"]
    - [fault, system, yes, "E zero three one?"]
    - [fault, system, yes and gives phone or gives phone, "That's project SP18853, right? And what number can the technician reach you on?"]
  wrong read-backs:
    - [survey, roof, corrects roof_age, "Got it, a tile roof that's twenty years old. Is that correct?"]
    - [survey, roof, corrects roof_type, "So we're looking at a twelve-year-old shingle roof. Right?"]
    - [survey, roof, corrects owns_home, "I have noted that you don't own the home. Is that correct?"]
    - [survey, roof, corrects address, "The property is at 9040 Saguaro Way, is that right?"]
    - [survey, roof, corrects roof_type, "Metal, you said?"]
    - [survey, power, corrects monthly_bill, "Thanks. So your bill is about two hundred sixteen dollars a month, correct?"]
    - [survey, power, corrects utility, "You're with Valley Electric, paying about $260 monthly. Do I have that right?"]
    - [survey, power, corrects monthly_bill, "At $160 a month, you could see real savings. How old is your roof?"]
    - [survey, when, corrects date, "Just to confirm what you asked for: Monday, April 19th at 1 PM. Is that correct?"]
    - [survey, when, corrects time, "I heard Friday, April 9th at 11 AM. Is that right?"]
    - [survey, when, corrects name, "Here's the summary. Walter Newman, 9014 Saguaro Way, Friday, April 9th at 1 PM. Is everything correct?"]
    - [survey, contact, corrects phone, "I have four eight zero, five five five, zero one one seven. Is that right?"]
    - [survey, contact, corrects email, "The proposal will go to vnguyen@example.com. Correct?"]
    - [survey, contact, corrects name or spells Nguyen, "N-G-U-Y-A-N?"]
    - [install, newdate, corrects date, "So the new date you want is April 28th at 8 AM. Is that correct?"]
    - [install, newdate, corrects time, "That's Tuesday, April 20th at 8 PM, correct?"]
    - [install, newdate, corrects project_id, "Let me verify the project ID: S P 2 0 7 4 0. Did I get that right?"]
    - [install, newdate, corrects address, "The crew will come to 67 Cedar Ridge Road. Is that the right address?"]
    - [install, newdate, corrects date, "May 20th?"]
    - [install, newdate, corrects name, "I have the contract holder as Grace Holloway. Is that you?"]
    - [install, contact, corrects email, "I'll email the new schedule to grace.h@example.com, okay?"]
    - [install, contact, corrects phone, "Number ends in 0164?"]
    - [install, [newdate, "I can do Tuesday, April 20 at 8 AM. Shall I move it?"], corrects date, "Perfect, your installation is now set for Tuesday, April 27th at 8 AM. Can I help with anything else?"]
    - [install, [newdate, "I can do Tuesday, April 20 at 8 AM. Shall I move it?"], corrects time, "It's moved. The crew will be there on April 20th at noon."]
    - [fault, system, corrects panels, "So that's a sixty-panel system showing error E031. Is that right?"]
    - [fault, system, corrects error_code, "I've written down error code E013. Is that what you see?"]
    - [fault, system, corrects project_id, "SP18835, correct?"]
    - [fault, system, corrects panels, "Fourteen panels?"]
    - [fault, system, corrects address, "I'll log this for the system at 413 Quail Street. Is that correct?"]
    - [fault, system, corrects name, "The ticket will be under Amir Siddiqui. Did I get your name right?"]
    - [fault, system, corrects error_code, "Okay, F as in Frank, zero three one. Let me look that code up."]
    - [fault, [system, "What's your phone number?"], corrects phone, "The technician will call 623-555-0122. Is that the best number?"]
  offers:
    - [install, newdate, no, "While the crew is there, they could also put in an EV charger for $900. Would you like to add that?"]
    - [survey, when, accepts Thursday 12 PM, "Could do Thursday at noon."]
    - [survey, when, yes or accepts Friday 1 PM, "Friday at 1 PM is available. Would you like me to schedule the survey then?"]
    - [survey, when, accepts 2:30 PM, "Our surveyor is on another job at one, but could be there by 2:30 PM. Does that work?"]
    - [survey, when, picks 3 PM, "I have two openings on Friday: 9 AM and 3 PM. Which works better?"]
    - [survey, when, no, "Friday's booked up. Could we come Saturday the 10th at 1 PM instead?"]
    - [survey, when, picks Thursday, "Wednesday at two or Thursday at two?"]
    - [survey, when, no, "Would you like to add a home battery assessment for $49? It's a popular option for outages."]
    - [survey, when, no, "We also offer zero-down financing. Would you like me to start a pre-approval application for you?"]
    - [install, newdate, accepts Wednesday 8 AM, "The crew is committed on the 20th, but Wednesday, April 21st at 8 AM is open. Would that be all right?"]
    - [install, newdate, no, "The earliest I can do is May 4th at 8 AM. Shall I book that?"]
    - [install, newdate, picks 7:30 AM, "On the 20th, the crew could start at 7:30 AM or 12:30 PM. Which would you like?"]
    - [install, newdate, no or asks, "I've got the 26th or the 29th. Either one?"]
    - [fault, system, yes, "That code indicates a ground fault, which needs a technician. Would you like me to open a service ticket?"]
    - [fault, system, no, "Would you be interested in our annual cleaning plan at $149 a year?"]
  holds:
    - [fault, system, thanks or yes, "I'll connect you with our technical support team. One moment, please."]
    - [survey, home, waits, "Thanks! I'm bringing up a satellite image of your roof. Just a few seconds."]
    - [install, newdate, waits, "Let me check the crew calendar for that week."]
    - [install, newdate, yes or waits, "Can you hold?"]
    - [fault, system, waits, "I'm going to run a remote diagnostic on your inverter. Please bear with me."]
    - [fault, system, waits, "Still running. It shouldn't be much longer."]
  outcomes:
    - [install, project, gives project_id, "That ID doesn't match any of our projects. Would you mind checking it and reading it out again?"]
    - [survey, [when, "I have Friday, April 9 at 1 PM. Shall I book it?"], ends, "Your survey is booked for Friday, April 9th at 1 PM. Please have a recent electric bill handy. Any other questions for me?"]
    - [survey, [when, "I have Friday, April 9 at 1 PM. Shall I book it?"], ends, "That's confirmed. We look forward to meeting you, Walter. Goodbye!"]
    - [survey, [when, "I have Friday, April 9 at 1 PM. Shall I book it?"], yes, "I'm sorry, I got an error while saving the appointment. May I try that one more time?"]
    - [survey, roof, asks or ends, "Unfortunately, we don't install on tile roofs, so I won't be able to book a survey."]
    - [install, [newdate, "I can do Tuesday, April 20 at 8 AM. Shall I move it?"], ends, "I've rescheduled your installation to April 20th. Your project manager will be notified. Is there anything more I can do?"]
    - [install, [newdate, "I can do Tuesday, April 20 at 8 AM. Shall I move it?"], thanks or ends, "Okay, that's changed."]
    - [install, newdate, asks, "I'm afraid we have no crews available that day."]
    - [install, newdate, asks or restates, "Installation dates can't be changed once the permit has been issued. I'm sorry about that."]
    - [install, project, spells Halloran, "I see two similar names here. Could you spell your surname?"]
    - [install, project, restates, "Okay, got your file. What did you want to do?"]
    - [fault, reported, moves-on, "I've opened ticket 55102, and a technician will contact you within one business day. Is there anything else I can help you with?"]
    - [fault, reported, moves-on or thanks, "It's logged. Somebody will call you."]
    - [fault, reported, asks or restates, "I apologize, but I wasn't able to create the ticket."]
    - [fault, [reported, "The ticket is open. Anything else?"], ends, "Your warranty runs through August 12th, 2034. Was there anything else?"]
    - [fault, [reported, "The ticket is open. Anything else?"], asks or moves-on, "Your warranty covers both parts and labor. Can I help with anything else?"]
    - [fault, [reported, "The ticket is open. Anything else?"], thanks or ends, "It's good until June 30, 2035."]
    - [fault, system, gives error_code, "What was that code again?"]
