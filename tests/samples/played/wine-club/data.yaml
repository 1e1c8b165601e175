tables:
  members:
    - {number: 40218, name: Helen Marsh, birth_date: 1974-06-12, address: "18 Alder Lane, Portland, Oregon 97205", tier: Cellar, status: active, shipments: 9, next_shipment: 2027-05-03}
    - {number: 51377, name: Omar Haddad, birth_date: 1988-11-02, address: "702 Pine Street, Denver, Colorado 80203", tier: Explorer, status: active, shipments: 1, next_shipment: 2027-05-10}
    - {number: 62904, name: Grace Lindqvist, birth_date: 1965-02-23, address: "9 Harbor Road, Seattle, Washington 98101", tier: Reserve, status: active, shipments: 14, next_shipment: 2027-04-26}
    - {number: 73561, name: Victor Reyes, birth_date: 1991-09-30, address: "335 Mesa Drive, Austin, Texas 78704", tier: Explorer, status: active, shipments: 4, next_shipment: 2027-05-17}
  wines:
    - {wine: Pinot Noir, dollars: 38}
    - {wine: Chardonnay, dollars: 27}
    - {wine: Syrah, dollars: 44}
  slots:
    - {day: 2027-04-10, time: "11:00"}
    - {day: 2027-04-10, time: "15:30"}
    - {day: 2027-04-11, time: "13:00"}
    - {day: 2027-04-17, time: "14:00"}
    - {day: 2027-04-17, time: "16:00"}
