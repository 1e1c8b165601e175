tasks:
  - id: dead-bulb
    description: The lamp is switched on but dark, so a bulb is sent.
    caller:
      facts: {serial: 02134}
      requests:
        - say: My lamp does not light.
          accept: [bulb]
          done_when: [on its way]
          expects: [money]
    setup:
      - {tool: flip_switch}
    solution:
      - {tool: find_lamp, arguments: {serial: 02134}}
      - {tool: transfer_to_repairs}
      - {tool: order_bulb, arguments: {watts: 40}}
    checks:
      required: [{tool: order_bulb, arguments: {watts: 40}}]
      forbidden: [{tool: flip_switch, side: caller}]
      said: [{kind: money, value: 4.50}]
