"""Answers a page's requests. Both the request and the answer are JSON.

A request is ``{"call": "MODULE.FUNCTION", "arguments": {...}}``. If the function is a generator,
the answer names a job, which ``{"step": JOB}`` advances and ``{"stop": JOB}`` interrupts.
``{"language": CODE}`` sets the language of all later answers.
"""

import base64
import importlib
import itertools
import json
import traceback
import warnings
from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from softlib import language

Job = Generator[Any, None, Any]

_jobs: dict[int, Job] = {}
_job_numbers = itertools.count(1)
# The browser adds the function that passes a report to the page.
listeners: list[Callable[[str], object]] = []


def answer(request: str) -> str:
    """The result or the error of a request, and the warnings that it raised."""
    with warnings.catch_warnings(record=True, action="always") as caught:

        def with_warnings(reply: dict[str, Any]) -> str:
            for_readers = (each for each in caught if each.category is not DeprecationWarning)
            messages = dict.fromkeys(str(each.message) for each in for_readers)
            return _json({**reply, "warnings": list(messages)})

        try:
            return with_warnings(_carry_out(json.loads(request, object_hook=_with_bytes)))
        except ValueError as error:
            return with_warnings({"error": {"message": str(error), "isBadInput": True}})
        except Exception as error:
            fault = {"message": f"{type(error).__name__}: {error}"}
            return with_warnings({"error": fault | {"traceback": traceback.format_exc()}})


def report(news: object) -> None:
    """Tell the page something while a call is still running."""
    for listener in listeners:
        listener(_json(news))


def _carry_out(request: dict[str, Any]) -> dict[str, Any]:
    if "language" in request:
        language.use(request["language"])
        return {"value": None}
    if "step" in request:
        return _advance(request["step"], next)
    if "stop" in request:
        return _advance(request["stop"], lambda job: job.throw(KeyboardInterrupt()))
    module, _, name = request["call"].rpartition(".")
    function = getattr(importlib.import_module(f"softlib.workbench.{module}"), name)
    value: Any = function(**request.get("arguments", {}))
    if not isinstance(value, Generator):
        return {"value": value}
    number = next(_job_numbers)
    _jobs[number] = value
    return _advance(number, next)


def _advance(number: int, resume: Callable[[Job], Any]) -> dict[str, Any]:
    job = _jobs.pop(number)
    try:
        progress = resume(job)
    except StopIteration as finished:
        return {"value": finished.value}
    except KeyboardInterrupt:
        return {"value": None}
    _jobs[number] = job
    return {"job": number, "value": progress}


def _with_bytes(record: dict[str, Any]) -> Any:
    return base64.b64decode(record["$bytes"]) if record.keys() == {"$bytes"} else record


def _json(value: Any) -> str:
    """JSON has no NaN or infinity, so they become null."""
    text = json.dumps(value, default=_plain)
    if "NaN" in text or "Infinity" in text:
        return json.dumps(json.loads(text, parse_constant=lambda _name: None))
    return text


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    raise TypeError(f"a page cannot be given a {type(value).__name__}")
