CREATE TABLE bookings (phone TEXT, guests INTEGER, day TEXT, time TEXT, high_chair INTEGER);
