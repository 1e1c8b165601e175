# Turns that an earlier caller got wrong. Model-labelled, and the caller was developed on them.
today: 2027-03-01
facts:
  name: {kind: name, description: The customer's full name}
  zip: {kind: digits, description: The billing ZIP code}
  card: {kind: digits, description: The last four digits of the card}
  opened: {kind: yes_no, description: Whether the item has been opened}
  own_charges: {kind: yes_no, description: Whether the customer made the charges}
briefs:
  return:
    facts: &facts {name: Owen Castillo, zip: "80211", card: "4417", opened: yes, own_charges: yes}
    requests: [{say: I'd like to return my headphones.}]
  blocked:
    facts: *facts
    requests: [{say: My card was blocked after two charges. Please unblock it.}]
cases:
  questions:
    - [return, open, gives zip card, "Two quick things to verify: the ZIP code, and the last four of the card."]
    - [return, ["What is your name?"], gives opened, "Thanks, Owen. I see the Aurelian Audio headphones. Have they been opened?"]
    - [blocked, open, yes, "Were both of those charges yours?"]
