"""The designer's Python, called through JSON as the page calls it."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

from softlib.workbench.designer.document import to_system
from softlib.workbench.dispatch import answer


def ask(function, /, **arguments):
    reply = json.loads(
        answer(json.dumps({"call": f"designer.page.{function}", "arguments": arguments}))
    )
    if "error" in reply:
        assert reply["error"].get("isBadInput"), reply["error"]["traceback"]
        raise ValueError(reply["error"]["message"])
    return reply["value"]


def template(name):
    return ask("open_template", name=name)


def edited(document, edit, /, **values):
    return after_change({"document": document}, edit, values)["document"]


def after_change(shown, edit, values):
    """What the page shows after an edit, of the parts that it has."""
    reply, shown = (
        ask("change", document=shown["document"], edit=edit, values=values),
        deepcopy(shown),
    )
    for (*path, last), value in reply.pop("patches", []):
        if path[0] in shown:
            reduce(getitem, path, shown)[last] = value
    return shown | reply


def sentences(document):
    return list(to_system(document).sentences)


def place(side="inputs", variable=0, value=1):
    return {"side": side, "variable": variable, "value": value}
