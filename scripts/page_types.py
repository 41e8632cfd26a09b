"""Write the page's TypeScript types from the server's models. Run it after changing a model.

A model is any TypedDict or pydantic class in `upcard.web` whose name ends in `Out`. The page
knows it, and whatever it holds, by its name without that ending.
"""

import importlib
import json
import pkgutil
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

import upcard.web
from upcard.table.audit import ShoeRecord

Schema = dict[str, Any]

STATIC = Path(upcard.web.__file__).parent / "static"
HEADER = "// Written by scripts/page_types.py from the server's models. Only `tsc` reads it.\n"
# Names for parts of the models that have none in Python.
ALIASES = """
export type Card = Hand["cards"][number];
export type Options = Rules["options"];
export type TableEvent = Push["events"][number];
"""
PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}


def files() -> dict[Path, str]:
    """The text that each file of types should have."""
    study = [model for model in models() if model.__module__.startswith("upcard.web.study")]
    shared = declarations([ShoeRecord, *(model for model in models() if model not in study)])
    return {
        STATIC / "lib/wire.d.ts": HEADER + ALIASES + "".join(shared.values()),
        STATIC / "study/lib/wire.d.ts": HEADER + "".join(declarations(study).values()),
    }


def models() -> Iterator[type]:
    for found in pkgutil.walk_packages(upcard.web.__path__, "upcard.web."):
        for name, value in vars(importlib.import_module(found.name)).items():
            if name.endswith("Out") and isinstance(value, type) and value.__module__ == found.name:
                yield value


def declarations(roots: list[type]) -> dict[str, str]:
    """The declaration of each root, and of every model and enum within one, by name."""
    adapters = [(root, "serialization", TypeAdapter(root)) for root in roots]
    schemas = TypeAdapter.json_schemas(adapters)[1]["$defs"]
    # Pydantic gives the whole dotted path of two classes that share a name.
    uses = Counter(page_name(name.split("__")[-1]) for name in schemas)
    if repeated := [name for name, times in uses.items() if times > 1]:
        raise SystemExit(f"Two models would both be {repeated[0]} on the page. Rename one.")
    return {
        name: f"\n{comment(schema)}export type {page_name(name)} = {typescript(schema)};\n"
        for name, schema in sorted(schemas.items())
    }


def page_name(name: str) -> str:
    return name.removesuffix("Out")


def comment(schema: Schema) -> str:
    lines = textwrap.wrap(" ".join(schema.get("description", "").split()), 93)
    return "/** " + "\n *  ".join(lines) + " */\n" if lines else ""


def typescript(schema: Schema | bool) -> str:
    """The type that a JSON schema describes."""
    match schema:
        case {"$ref": path}:
            return page_name(path.split("/")[-1])
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": choices} | {"oneOf": choices}:
            return " | ".join(dict.fromkeys(map(typescript, choices)))
        case {"prefixItems": items}:
            return f"[{', '.join(map(typescript, items))}]"
        case {"items": item}:
            each = typescript(item)
            return f"({each})[]" if "|" in each else f"{each}[]"
        case {"properties": fields}:
            required = schema.get("required", ())
            lines = (
                f"  {name}{'' if name in required else '?'}: {typescript(field)};\n"
                for name, field in fields.items()
            )
            return f"{{\n{''.join(lines)}}}"
        case {"additionalProperties": value}:
            return f"Record<string, {typescript(value)}>"
        case {"type": "null"}:
            return "null"
        case {"type": kind}:
            return PLAIN[kind]
        case _:
            return "any"


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
