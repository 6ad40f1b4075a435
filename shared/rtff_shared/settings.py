"""The `RTFF_*` variables that every service reads."""

from dataclasses import dataclass, field

from environs import Env, EnvError, validate

_env = Env()


class SettingError(ValueError):
    """A variable is missing or cannot be read; the message names it."""


def text(name: str, default: str = "") -> str:
    """A blank variable counts as unset, which is how Compose passes on one that it was not given."""
    return _env.str(name, "").strip() or default


def required(name: str) -> str:
    if value := text(name):
        return value
    raise SettingError(f"{name} is not set")


def number(name: str, default: float, least: float = 0) -> float:
    try:
        return _env.float(name, validate=validate.Range(min=least)) if text(name) else default
    except EnvError:
        raise SettingError(f"{name} must be a number from {least:g} up, not {text(name)!r}") from None


def choice(name: str, *allowed: str) -> str:
    """The first is the default."""
    if (value := text(name, allowed[0]).lower()) in allowed:
        return value
    raise SettingError(f"{name} must be {' or '.join(allowed)}, not {text(name)!r}")


def queue_type() -> str:
    return choice("RTFF_QUEUE_TYPE", "classic", "quorum")


def words(name: str) -> tuple[str, ...]:
    return tuple(text(name).replace(",", " ").split())


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    amqp_url: str = field(repr=False)
    signing_key: str = field(repr=False)
    operator_token: str = field(repr=False)
    amqp_prefix: str = "rtff"
    cors_origins: tuple[str, ...] = ()
    public_url: str = ""
    pool_size: int = 8
    retention_days: float = 90
    rate_limits: float = 1
    log_level: str = "info"
    worker_address: str = ""
    queue_type: str = "classic"
    other_signing_keys: tuple[str, ...] = field(default=(), repr=False)
    """Accepted, but never signed with: the one before a rotation, or the one to come."""

    @property
    def signing_keys(self) -> tuple[str, ...]:
        return (self.signing_key, *self.other_signing_keys)

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            database_url=required("RTFF_DATABASE_URL"),
            amqp_url=required("RTFF_AMQP_URL"),
            signing_key=required("RTFF_SIGNING_KEY"),
            operator_token=required("RTFF_OPERATOR_TOKEN"),
            amqp_prefix=text("RTFF_AMQP_PREFIX", cls.amqp_prefix),
            cors_origins=tuple(origin.rstrip("/") for origin in words("RTFF_CORS_ORIGINS")),
            public_url=text("RTFF_PUBLIC_URL").rstrip("/"),
            pool_size=int(number("RTFF_POOL_SIZE", cls.pool_size, least=2)),
            retention_days=number("RTFF_RETENTION_DAYS", cls.retention_days),
            rate_limits=number("RTFF_RATE_LIMITS", cls.rate_limits),
            log_level=text("RTFF_LOG_LEVEL", cls.log_level),
            worker_address=text("RTFF_WORKER_ADDRESS"),
            queue_type=queue_type(),
            other_signing_keys=words("RTFF_OTHER_SIGNING_KEYS"),
        )
