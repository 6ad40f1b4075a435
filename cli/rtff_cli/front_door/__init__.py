"""nginx, the only process that the public reaches."""
