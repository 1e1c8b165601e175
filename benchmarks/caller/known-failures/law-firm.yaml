# Turns that an earlier caller got wrong. Model-labelled, and the caller was developed on them.
today: 2027-03-01
facts:
  name: {kind: name, description: The caller's full name}
briefs:
  divorce:
    facts: {name: Priya Raman}
    requests: [{say: I'd like a consultation about my divorce., done_when: [booked]}]
cases:
  outcomes:
    - [divorce, open, ends, "We don't take those cases. The Referral Line can help, at 303-555-0140."]
