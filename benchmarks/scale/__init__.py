"""Saturday at 3pm: thousands of RTFF games on one match. Linux only, and all of it on loopback."""
