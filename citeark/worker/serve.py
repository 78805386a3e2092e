"""The worker's loop. Requests and replies are JSON lines, on descriptors of their own."""

import json
import os
from typing import Any

from citeark.worker.block import Bench, describe_error
from citeark.worker.code.survey import survey
from citeark.worker.loading import CannotLoad, choose_clock, describe, load_workload
from citeark.worker.originals import Originals


def serve(requests: int, replies: int) -> None:
    """The first request loads the workload. Each later one names a method of `Bench`."""
    for descriptor in (requests, replies):
        os.set_inheritable(descriptor, False)
    with os.fdopen(requests) as incoming, os.fdopen(replies, "w") as outgoing:

        def send(message: dict[str, Any]) -> None:
            print(json.dumps(message), file=outgoing, flush=True)

        first = json.loads(incoming.readline())
        originals = Originals(first["source"]["originals"])
        try:
            workload = load_workload(first["source"], first["foreign"])
            clock = choose_clock(workload, first["timer"])
            # Before `describe`, which imports the packages of only some implementations.
            code = survey(workload, first["source"]) if first["survey"] else None
            description = describe(workload, clock, first["source"], first["wanted"])
            grid = originals.redacted_grid(description["grid"])
            send({"reply": description | {"survey": code, "grid": grid}})
        except (Exception, SystemExit) as error:
            send(
                {"refused": str(error) if isinstance(error, CannotLoad) else describe_error(error)}
            )
            return
        bench = Bench(workload, clock, send)
        for line in incoming:
            request = json.loads(line, object_hook=originals.restored)
            send({"reply": getattr(bench, request.pop("do"))(**request)})
