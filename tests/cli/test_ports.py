import socket
from contextlib import closing

import pytest

from rtff_cli.launcher.ports import Ports


def test_a_reserved_port_is_held_on_every_address_and_listens_on_none():
    with closing(Ports()) as ports, socket.socket() as other:
        port = ports.reserve()
        with pytest.raises(OSError, match="in use"):
            other.bind(("127.0.0.2", port))
        with pytest.raises(ConnectionRefusedError):
            other.connect(("127.0.0.1", port))
