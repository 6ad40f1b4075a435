"""From a commit to the phones: workers fold the watched games, and stream processes pass the bytes on."""
