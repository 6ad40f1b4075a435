import resource
from contextlib import suppress


def raise_file_limit() -> int:
    """Allow this process and its children as many connections as the system will, and say how many."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    ceiling = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
    if soft == resource.RLIM_INFINITY or soft >= ceiling:
        return ceiling
    # macOS reports no hard limit, yet refuses more than its kern.maxfilesperproc.
    for wanted in (ceiling, 24576, 10240):
        with suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft
