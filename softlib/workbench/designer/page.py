"""The functions that the page calls. Each gets the document, so a restart loses nothing."""

import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

from softlib._core.checks import check_choice
from softlib.fuzzy import read_fis
from softlib.fuzzy.c.names import identifier
from softlib.fuzzy.c.writer import c_text
from softlib.fuzzy.fis.writer import fis_text
from softlib.language import _
from softlib.workbench.advice import for_the_page
from softlib.workbench.designer import edits, links, rule_edits, views
from softlib.workbench.designer.document import (
    OPERATORS,
    SHAPES,
    AnySystem,
    Json,
    reusing,
    to_document,
    to_system,
)
from softlib.workbench.designer.findings import findings
from softlib.workbench.designer.grid import rule_grid
from softlib.workbench.designer.script import python_source
from softlib.workbench.designer.steps import exam_steps
from softlib.workbench.designer.templates import TEMPLATES

_EDITS: list[Callable[..., None]] = [
    edits.set_inputs,
    edits.rename_system,
    edits.set_kind,
    edits.set_operator,
    edits.add_variable,
    edits.rename_variable,
    edits.delete_variable,
    edits.set_universe,
    edits.set_saturate,
    edits.spread_sets,
    edits.add_set,
    edits.rename_set,
    edits.delete_set,
    edits.set_shape,
    edits.set_parameters,
    edits.drag_set,
    rule_edits.add_rule,
    rule_edits.write_rules,
    rule_edits.delete_rule,
    rule_edits.set_cell,
]


_built = reusing(to_system)


def _system(document: Json) -> AnySystem:
    """Built once for all the values of the inputs."""
    return _built(document | {"point": [0] * len(document.get("point", []))})


def show(document: Json, all_rules: bool = False, grid: Json | None = None) -> Json:
    """All that follows an edit at once. `grid` is the wish of `rule_grid`."""
    system = _system(document)
    document = to_document(system, document["point"])
    return {
        "document": document,
        "drawing": views.drawing(system),
        "inference": views.inference(system, document["point"], all_rules),
        "sentences": system.sentences,
        "grid": rule_grid(document, system, grid or {}),
    }


def change(
    document: Json, edit: str, values: Json, all_rules: bool = False, grid: Json | None = None
) -> Json:
    """What `show` gives after an edit.

    A step of a drag must be quick, so it gives only the inference and `patches`: the path to each
    other part that it can have changed, with that part's new value.
    """
    carry_out = check_choice("edit", edit, {each.__name__: each for each in _EDITS})
    try:
        carry_out(document, **values)
    except IndexError:  # it was asked for before an earlier deletion was shown
        raise ValueError(_("that is no longer part of the system")) from None
    if carry_out not in (edits.drag_set, edits.set_inputs):
        return show(document, all_rules, grid)
    system = _system(document)
    shown: Json = {"inference": views.inference(system, document["point"], all_rules)}
    if carry_out is edits.set_inputs:
        return shown | {"patches": [(["document", "point"], document["point"])]}
    side, index, value = values["side"], values["variable"], values["value"]
    view, path = views.variable_view(system, side, index), [side, index, "sets", value]
    patches = [
        (["document", *path], document[side][index]["sets"][value]),
        (["drawing", *path], view["sets"][value]),
        *((["drawing", side, index, key], view[key]) for key in ("range", "step")),
    ]
    return shown | {"patches": patches}


def surface(
    document: Json, axes: list[int], output: int, size: int, is_draft: bool = False
) -> Json:
    return views.surface(_system(document), document["point"], axes, output, size, is_draft)


def check(document: Json) -> list[Json]:
    return findings(_system(document))


def steps(document: Json) -> Json:
    return exam_steps(_system(document), document["point"])


def open_template(name: str) -> Json:
    return check_choice("template", name, TEMPLATES)()


def open_link(fragment: str) -> Json:
    return links.read_fragment(fragment)


def _read(path: Path) -> AnySystem:
    with warnings.catch_warnings(record=True, action="always") as doubts:
        try:
            system = read_fis(path)
        except ValueError as error:
            raise ValueError(for_the_page(str(error))) from None
    for doubt in doubts:
        warnings.warn(for_the_page(str(doubt.message)), stacklevel=1)
    return system


def open_file(name: str, content: bytes) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name[-60:] or "system.fis")  # errors begin with its name
        path.write_bytes(content)
        system = _read(path)
    is_named = system.name.strip() not in ("", "system")
    return to_document(system if is_named else system.replace(name=path.stem))


def export(document: Json, form: str) -> Json:
    """A file's name and text. The page draws the picture, which gets only its name here."""
    system = _system(document)
    stem = identifier(system.name)
    if form == "python" and stem.lower() in (*sys.stdlib_module_names, "softlib", "numpy"):
        stem += "_system"  # a program called signal.py would be imported in place of Python's own
    writers: dict[str, tuple[str, Callable[[], str]]] = {
        "fis": ("fis", lambda: fis_text(system)),
        "python": ("py", lambda: python_source(system, document["point"])),
        "c": ("h", lambda: c_text(system, stem)),
        "picture": ("png", str),
    }
    extension, write = check_choice("form", form, writers)
    return {"name": f"{stem}.{extension}", "text": write()}


def share(document: Json) -> str:
    return links.fragment(_system(document), document["point"])


def first_picture() -> Json:
    """What the page shows before Python is there. The site's build calls it."""
    document = next(iter(TEMPLATES.values()))()
    return {
        "choices": {"shapes": list(SHAPES), "operators": OPERATORS, "templates": list(TEMPLATES)},
        "shown": show(document),
        "surface": surface(document, [0, 1], 0, 41),
        "findings": check(document),
    }
