"""Optional OpenTelemetry traces, each of one batch of events on its way from the feed to the streams.

Every stage already knows when the batch was accepted. The trace's id is made from that, so no
message carries it.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from rtff_shared.logs import request_id
from rtff_shared.settings import SettingError, text

ROOT = "accept events"
Stage = Callable[..., AbstractContextManager[None]]
_stage: Stage | None = None
_UNTRACED = nullcontext()
_next_ids: ContextVar[tuple[int, int]] = ContextVar("trace and span")


def stage(name: str, accepted_at: float, **attributes: str | int) -> AbstractContextManager[None]:
    """A span in the trace of the batch accepted at that Unix time, if tracing is on."""
    return _stage(name, accepted_at, **attributes) if _stage and accepted_at else _UNTRACED


def configure_tracing(service: str) -> None:
    global _stage
    if text("OTEL_EXPORTER_OTLP_ENDPOINT"):
        try:
            _stage = _exported_stage(service)
        except ImportError:
            raise SettingError("OTEL_EXPORTER_OTLP_ENDPOINT needs RTFF's `tracing` extra installed") from None


def _exported_stage(service: str) -> Stage:
    from opentelemetry import trace
    from opentelemetry.context import Context
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.sdk.trace.id_generator import IdGenerator

    class KnownIds(IdGenerator):
        def generate_trace_id(self) -> int:
            return _next_ids.get()[0]

        def generate_span_id(self) -> int:
            return _next_ids.get()[1]

    resource = Resource.create({"service.name": f"rtff-{service}"})
    provider = TracerProvider(resource=resource, id_generator=KnownIds())
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    tracer = provider.get_tracer("rtff")

    @contextmanager
    def span(name: str, accepted_at: float, **attributes: str | int) -> Iterator[None]:
        digest = hashlib.sha256(repr(accepted_at).encode()).digest()
        trace_id, root_id = int.from_bytes(digest[:16]), int.from_bytes(digest[16:24])
        _next_ids.set((trace_id, root_id if name == ROOT else secrets.randbits(63) + 1))
        root = trace.SpanContext(trace_id, root_id, True, trace.TraceFlags(trace.TraceFlags.SAMPLED))
        parent = Context() if name == ROOT else trace.set_span_in_context(trace.NonRecordingSpan(root))
        if request := request_id.get():
            attributes["request_id"] = request
        began = int(accepted_at * 1e9) if name == ROOT else None
        with tracer.start_span(name, parent, attributes=attributes, start_time=began):
            yield

    return span
