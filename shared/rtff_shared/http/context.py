"""What the current request has to hand."""

import ipaddress

from flask import current_app, g, request

from rtff_shared.database import Db
from rtff_shared.runtime import Runtime
from rtff_shared.settings import Settings


def get_runtime() -> Runtime:
    runtime: Runtime = current_app.extensions["runtime"]
    return runtime


def get_settings() -> Settings:
    return get_runtime().settings


def get_db() -> Db:
    """The request's connection. In a `transactional` view, its first use begins the transaction."""
    if "db" not in g:
        g.db = get_runtime().database.take()
        if "transaction" in g:
            g.transaction.enter_context(g.db.transaction())
    db: Db = g.db
    return db


def release_db(_error: BaseException | None = None) -> None:
    if (db := g.pop("db", None)) is not None:
        get_runtime().database.give_back(db)


def client_address() -> str:
    """Where the request came from. One IPv6 household has a whole /64."""
    address = request.headers.get("X-Real-IP") or request.remote_addr or ""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address[:45]
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))


def public_origin() -> str:
    """The address by which phones reach this server, for links and QR codes."""
    scheme = request.headers.get("X-Forwarded-Proto", request.scheme)
    return get_settings().public_url or f"{scheme}://{request.host}"
