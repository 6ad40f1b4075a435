"""What one running process of a service has to hand."""

import threading
from dataclasses import dataclass, field

from rtff_shared.broker import Broker, BrokerDown
from rtff_shared.database import TRANSIENT_ERRORS, Database
from rtff_shared.logs import configure_logs
from rtff_shared.revocations import Revocations
from rtff_shared.settings import Settings
from rtff_shared.tracing import configure_tracing


@dataclass
class Runtime:
    name: str
    settings: Settings
    database: Database
    broker: Broker
    stopping: threading.Event = field(default_factory=threading.Event)
    revocations: Revocations = field(init=False)

    def __post_init__(self) -> None:
        self.revocations = Revocations(self.database, self.stopping)

    @classmethod
    def open(cls, name: str, settings: Settings | None = None) -> "Runtime":
        if settings is None:
            settings = Settings.from_environment()
            configure_logs(name, settings.log_level)
            configure_tracing(name)
        database = Database(settings.database_url, name, settings.pool_size)
        broker = Broker(settings.amqp_url, settings.amqp_prefix, settings.queue_type)
        return cls(name, settings, database, broker)

    def unreachable(self) -> str | None:
        """The dependency that does not answer, if any."""
        try:
            with self.database.connection() as db:
                db.execute("SELECT FROM migrations LIMIT 1")
            self.broker.queue_depth(self.name)
        except TRANSIENT_ERRORS:
            return "database"
        except BrokerDown:
            return "broker"
        return None

    def close(self) -> None:
        self.stopping.set()
        self.broker.close()
        self.database.close()
