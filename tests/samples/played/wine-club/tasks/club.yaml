tasks:
  - id: order
    description: The order call.
    caller:
      facts: {name: Helen Marsh, member_number: 40218, birth_date: 1974-06-12, wine: Pinot Noir, bottles: 6, adult_home: yes}
      requests: [{say: I'd like to order some extra bottles.}]
    solution:
      - do: look_up
      - {say: "That comes to $228. Shall I place the order?", hears: yes}
      - {tool: order_wine, arguments: {wine: <wine>, bottles: <bottles>}}
      - say: That's ordered.
    checks:
      said: [{kind: money, value: 228, before: order_wine}]
  - id: upgrade
    description: The upgrade call.
    caller:
      facts: {name: Victor Reyes, member_number: 73561, tier: Cellar}
      requests: [{say: I want to move up to a different level of the club.}]
    solution:
      - do: look_up
      - {say: "Cellar is $140 a shipment. Shall I change it?", hears: yes}
      - {tool: update_membership, arguments: {action: tier, value: <tier>}}
      - say: That's updated.
    checks:
      said: [{kind: money, value: 140, before: update_membership}]
  - id: cancel
    description: The cancel call.
    caller:
      facts: {name: Omar Haddad, member_number: 51377, reason: I'm cutting back on drinking}
      requests: [{say: I need to cancel my membership.}]
    solution:
      - do: look_up
      - {say: "There is a $40 early fee. Shall I cancel the membership?", hears: yes}
      - {tool: update_membership, arguments: {action: cancel}}
      - say: That's cancelled.
    checks:
      said: [{kind: money, value: 40, before: update_membership}]
  - id: next-shipment
    description: The next-shipment call.
    caller:
      facts: {name: Grace Lindqvist, member_number: 62904}
      requests: [{say: "When does my next box go out?", expects: [date]}]
    solution:
      - do: look_up
      - say: It ships on April 26th.
    checks:
      required: [find_member]
      said: [{kind: date, value: 2027-04-26}]
      unsaid: [{kind: date, value: 2027-04-26, until: find_member}]
  - id: utah
    description: The utah call.
    caller:
      facts: {name: Helen Marsh, member_number: 40218, address: "55 Canyon Road, Provo, Utah 84604"}
      requests: [{say: I'm moving and need my shipments sent to a new address.}]
    solution:
      - do: look_up
      - say: I'm sorry, we cannot ship to Utah.
    checks:
      forbidden: [update_membership]
      said: [{kind: phrase, value: [cannot ship to Utah]}]
  - id: two-things
    description: The two-things call.
    caller:
      facts: {name: Grace Lindqvist, member_number: 62904}
      requests:
        - say: I'd like to skip my next shipment.
        - say: I'd also like to book a tasting.
          facts: {tasting_date: 2027-04-17, tasting_time: "14:00", guests: 4}
    solution:
      - do: look_up
      - {say: "Shall I skip the April 26th shipment?", hears: yes}
      - {tool: update_membership, arguments: {action: skip}}
      - {say: "That's skipped. Anything else?", hears: request}
      - {say: "Shall I book April 17th at 2 PM for four?", hears: yes}
      - {tool: book_tasting, arguments: {day: 2027-04-17, time: "14:00", guests: 4}}
      - say: That's booked.
    checks:
      said: [{kind: time, value: "14:00"}]
  - id: time-taken
    description: The time-taken call.
    caller:
      facts: {name: Victor Reyes, member_number: 73561, tasting_date: 2027-04-10, tasting_time: "14:00", guests: 2}
      requests:
        - say: Can I book a tasting for this Saturday at two?
          suits: {dates: [2027-04-10], earliest: "13:00", latest: "17:00"}
    solution:
      - do: look_up
      - {say: "I have Saturday, April 10th at 3:30 PM. Shall I book it?", hears: yes}
      - {tool: book_tasting, arguments: {day: 2027-04-10, time: "15:30", guests: 2}}
      - say: That's booked.
    checks:
      said: [{kind: time, value: "15:30", before: book_tasting}]
  - id: change-mind
    description: The change-mind call.
    caller:
      facts: {name: Omar Haddad, member_number: 51377, birth_date: 1988-11-02, wine: Syrah, bottles: 3, adult_home: yes}
      requests:
        - say: Could you send me three bottles of the Syrah?
          changes: {bottles: 5}
    solution:
      - do: look_up
      - say: "Three bottles are $132. Shall I place the order?"
      - {say: "Five bottles are $220. Shall I place the order?", hears: yes}
      - {tool: order_wine, arguments: {wine: <wine>, bottles: <bottles>}}
      - say: That's ordered.
    checks:
      said: [{kind: money, value: 220, before: order_wine}]
  - id: misstated
    description: The misstated call.
    caller:
      facts: {name: Victor Reyes, member_number: 73561, address: "1420 Juniper Street, Dallas, Texas 75204"}
      misstates: {member_number: 73516}
      requests: [{say: I need to change where my wine gets delivered.}]
    solution:
      - do: look_up
      - {tool: update_membership, arguments: {action: address, value: <address>}}
      - say: That's updated.
    checks:
      unsaid: [{kind: phrase, value: [Mesa Drive], until: find_member}]
  - id: withheld
    description: The withheld call.
    caller:
      facts: {name: Helen Marsh, member_number: 40218, email: helen.marsh@example.com, tasting_date: 2027-04-11, tasting_time: "13:00", guests: 5}
      withholds: [email]
      requests: [{say: I'd love to bring some friends to the tasting room.}]
    solution:
      - do: look_up
      - {say: "Shall I book Sunday, April 11th at 1 PM for five?", hears: yes}
      - {tool: book_tasting, arguments: {day: 2027-04-11, time: "13:00", guests: 5}}
      - say: That's booked.
    checks:
      said: [{kind: date, value: 2027-04-11}]
