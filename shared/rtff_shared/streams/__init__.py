"""Server-Sent Events, written straight to the sockets of a gevent process."""
