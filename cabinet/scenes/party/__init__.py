"""Party nights: winner stays on, and the knock-out."""
