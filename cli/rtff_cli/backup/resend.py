"""Puts the messages that a broker has lost back into their senders' outboxes."""

from psycopg import sql

from rtff_cli.processes import SERVICES
from rtff_shared.database import Db


def resend_unhandled(db: Db) -> int:
    """Needs the administrator's connection. One that was only on its way is dropped as a copy."""
    return sum(_resend(db, service) for service in SERVICES)


def _resend(db: Db, sender: str) -> int:
    """What was sent, yet is neither in its recipient's inbox nor parked there, was in the broker."""
    arrivals = sql.SQL(" UNION ALL ").join(
        sql.SQL("SELECT {}, id FROM {}").format(sql.Literal(service), sql.Identifier(service, table))
        for service in SERVICES
        for table in ("inbox", "parked_messages")
    )
    statement = sql.SQL(
        """
        WITH arrived (recipient, id) AS ({arrivals}), lost AS (
            SELECT number, array_agg(sent.recipient) AS recipients
            FROM {outbox} AS message, unnest(recipients) AS sent (recipient)
            WHERE sent_at IS NOT NULL
              AND NOT EXISTS (SELECT FROM arrived WHERE recipient = sent.recipient AND id = message.id)
            GROUP BY number
        )
        UPDATE {outbox} AS message SET sent_at = NULL, recipients = lost.recipients
        FROM lost WHERE lost.number = message.number
        """
    )
    return db.execute(statement.format(arrivals=arrivals, outbox=sql.Identifier(sender, "outbox"))).rowcount
