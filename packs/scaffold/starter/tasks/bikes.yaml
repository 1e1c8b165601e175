tasks:
  - id: new-brakes
    description: A customer agrees to a price, which must be stated before the job is booked.
    caller:
      facts: {name: Maria Lopez, ticket: 04172}
      requests:
        - say: You have my bike, and I'd like new brakes on it.
          accept: [repair]
    solution:
      - do: look_up
      - tool: transfer_to_workshop
      - {tool: quote_repair, arguments: {job: brakes}}
      - {say: "New brakes are $48. Shall I book the repair?", hears: yes}
      - {tool: confirm_repair, arguments: {token: <quote_repair.token>}}
      - say: That's booked.
    checks:
      handoffs: [workshop]
      said: [{kind: money, value: 48, before: confirm_repair}]

  - id: quote-only
    description: A customer only wants the price, so booking the job is the mistake.
    caller:
      facts: {name: Peter Young, ticket: 04173}
      requests:
        - say: What would a new chain cost for the bike that I left with you?
          expects: [money]
    solution:
      - do: look_up
      - tool: transfer_to_workshop
      - {tool: quote_repair, arguments: {job: chain}}
      - {say: "A new chain is $35. Shall I book the repair?", hears: no}
    checks:
      required: [{tool: quote_repair, arguments: {job: chain}}]
      forbidden: [confirm_repair]
      said: [{kind: money, value: 35}]

  - id: when-ready
    description: The date is told, but only once the ticket has been found.
    caller:
      facts: {name: Peter Young, ticket: 04173}
      requests:
        - say: When will my bike be ready?
          expects: [date]
    solution:
      - do: look_up
      - say: It will be ready on Tuesday, March 9th.
    checks:
      required: [find_ticket]
      said: [{kind: date, value: 2027-03-09}]
      unsaid: [{kind: date, value: 2027-03-09, until: find_ticket}]
