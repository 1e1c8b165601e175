tasks:
  - id: table-for-four
    description: A plain booking.
    caller:
      facts: &tom {name: Tom Baker, phone: 303 555 0164, party_size: 4, day: 2027-03-05, time: "19:00",
                   seating: patio, allergy: peanuts, high_chair: false}
      requests: [{say: "I'd like to book a table."}]
    solution: [{do: book}]
    checks: {said: {kind: number, value: 4}}

  - id: second-thoughts
    description: The caller slips on his number, keeps his email to himself, and adds two guests.
    caller:
      facts: {<<: *tom, email: tom@example.com, high_chair: yes}
      withholds: [email]
      misstates: {phone: 303 555 0146}
      requests:
        - say: I'd like to book a table for four.
          changes: {party_size: 6}
    solution: [{do: book}]
    checks: {said: {kind: number, value: 6}}
