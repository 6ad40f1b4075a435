"""Loaded by schemathesis, in its own process."""

import schemathesis


@schemathesis.hook
def filter_body(context, body):
    """A body of nothing but white space counts as none, which some routes allow."""
    return not (isinstance(body, bytes) and body.isspace())
