tables:
  bookings: []
