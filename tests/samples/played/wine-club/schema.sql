CREATE TABLE members (number TEXT PRIMARY KEY, name TEXT, birth_date TEXT, address TEXT, tier TEXT, status TEXT, shipments INTEGER, next_shipment TEXT);
CREATE TABLE wines (wine TEXT PRIMARY KEY, dollars INTEGER);
CREATE TABLE slots (day TEXT, time TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, member TEXT, wine TEXT, bottles INTEGER);
CREATE TABLE tastings (id INTEGER PRIMARY KEY, member TEXT, day TEXT, time TEXT, guests INTEGER);
