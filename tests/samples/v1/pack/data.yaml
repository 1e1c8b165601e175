tables:
  lamps:
    - {serial: 02134, switched_on: 0}
