-- TEXT keeps the zero of a ticket such as 04172.
CREATE TABLE tickets (ticket TEXT PRIMARY KEY, name TEXT NOT NULL, ready TEXT NOT NULL);
CREATE TABLE prices (job TEXT PRIMARY KEY, dollars INTEGER NOT NULL);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, ticket TEXT REFERENCES tickets, job TEXT REFERENCES prices);
