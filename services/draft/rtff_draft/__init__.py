"""Turn order, pick clocks and queues."""
