tables:
  tickets:
    - {ticket: 04172, name: Maria Lopez, ready: 2027-03-04}
    - {ticket: 04173, name: Peter Young, ready: 2027-03-09}
  prices:
    - {job: brakes, dollars: 48}
    - {job: chain, dollars: 35}
